import {
  Activity,
  Braces,
  ChartPie,
  Gauge,
  Images,
  LogOut,
  Monitor,
  Moon,
  Route,
  ScanEye,
  Sun,
  Waypoints,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { signOut } from '../api/client.js';
import { isUnfinished, useJobs, useRefreshAfterJobs } from '../jobs/use-jobs.js';
import { Segments } from '../ui/controls.js';
import { To } from '../ui/links.js';
import { useScope } from './scope.js';
import { SIGNED_IN } from './sign-in.js';
import { applyTheme, chosenTheme, type Theme } from './theme.js';

const SECTIONS = [
  { path: '/', name: 'Overview', icon: <Gauge />, holds: /^\/(leaked)?$/ },
  { path: '/review', name: 'Review', icon: <ScanEye />, holds: /^\/review/ },
  { path: '/assets', name: 'Assets', icon: <Images />, holds: /^\/(asset|entity)/ },
  { path: '/groups', name: 'Groups', icon: <Waypoints />, holds: /^\/group/ },
  { path: '/why', name: 'Why', icon: <Route />, holds: /^\/why/ },
  { path: '/splits', name: 'Splits', icon: <ChartPie />, holds: /^\/split/ },
  { path: '/jobs', name: 'Jobs', icon: <Activity />, holds: /^\/jobs/ },
  { path: '/explorer', name: 'Explorer', icon: <Braces />, holds: /^\/explorer/ },
];

const THEMES: [Theme, ReactNode][] = [
  ['system', <Monitor key="system" aria-label="System theme" />],
  ['light', <Sun key="light" aria-label="Light theme" />],
  ['dark', <Moon key="dark" aria-label="Dark theme" />],
];

export function Sidebar(): ReactNode {
  const [open] = useLocation();
  const { viewer, revision } = useScope();
  const [theme, setTheme] = useState(chosenTheme);
  const running = useJobs().data?.jobs.nodes.filter(isUnfinished).length ?? 0;
  useRefreshAfterJobs();

  function choose(chosen: Theme): void {
    applyTheme(chosen);
    setTheme(chosen);
  }

  async function leave(): Promise<void> {
    await signOut();
    localStorage.removeItem(SIGNED_IN);
    location.reload();
  }

  return (
    <header className="sidebar">
      <div className="brand">
        <img src="/logo.svg" alt="" /> <span className="section-name">Unseen</span>
      </div>
      <nav aria-label="Views">
        {SECTIONS.map(({ path, name, icon, holds }) => (
          <To key={path} path={path} title={name} aria-current={holds.test(open) ? 'page' : undefined}>
            {icon} <span className="section-name">{name}</span>
            {path === '/jobs' && running > 0 && <span className="badge info">{running} active</span>}
          </To>
        ))}
      </nav>
      <div className="sidebar-foot">
        <div className="row">
          <div className="grow viewer">
            <strong className="clip">{viewer.name}</strong>
            <span className="muted small">
              {viewer.role.toLowerCase()} · revision {revision}
            </span>
          </div>
          {localStorage.getItem(SIGNED_IN) && (
            <button type="button" className="button quiet" aria-label="Sign out" title="Sign out" onClick={leave}>
              <LogOut />
            </button>
          )}
        </div>
        <Segments label="Theme" options={THEMES} value={theme} onChange={choose} />
      </div>
    </header>
  );
}
