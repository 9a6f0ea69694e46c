import './shell.css';
import { lazy, type ReactNode, Suspense, useEffect, useRef } from 'react';
import { Route, Switch, useLocation } from 'wouter';
import { hasCode } from '../api/client.js';
import { ShellDocument } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { AssetView } from '../assets/asset-view.js';
import { AssetsView } from '../assets/assets-view.js';
import { EntityView } from '../assets/entity-view.js';
import { GroupView } from '../groups/group-view.js';
import { GroupsView } from '../groups/groups-view.js';
import { JobsView } from '../jobs/jobs-view.js';
import { LeakedView } from '../overview/leaked-view.js';
import { OverviewView } from '../overview/overview-view.js';
import { ReviewView } from '../review/review-view.js';
import { CompareView } from '../splits/compare-view.js';
import { NewSplitView } from '../splits/new-split-view.js';
import { SplitView } from '../splits/split-view.js';
import { SplitsView } from '../splits/splits-view.js';
import { Page } from '../ui/page.js';
import { Boundary, Empty, Loaded, Loading } from '../ui/states.js';
import { WhyView } from '../why/why-view.js';
import { ShellContext } from './scope.js';
import { Sidebar } from './sidebar.js';
import { SignIn } from './sign-in.js';

const ExplorerView = lazy(() => import('../explorer/explorer-view.js'));

export function App(): ReactNode {
  const shell = useApi(ShellDocument);
  if (hasCode(shell.error, 'UNAUTHENTICATED')) return <SignIn />;
  // A server that is away for a moment must not take the open view, and what was typed in it, along.
  if (!shell.data) return <Loaded query={shell}>{() => null}</Loaded>;
  return (
    <ShellContext value={shell.data}>
      <div className="shell">
        <a className="skip-link" href="#main">
          Skip to the content
        </a>
        <Sidebar />
        <Views />
      </div>
    </ShellContext>
  );
}

function Views(): ReactNode {
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const firstPath = useRef<string | null>(path);
  useEffect(() => {
    // As after a page load, a screen reader starts from the top of the new view.
    if (path === firstPath.current) return;
    firstPath.current = null;
    main.current!.focus();
  }, [path]);
  return (
    <main id="main" ref={main} tabIndex={-1}>
      <Boundary key={path}>
        <Suspense fallback={<Loading />}>
          <Switch>
            <Route path="/" component={OverviewView} />
            <Route path="/leaked" component={LeakedView} />
            <Route path="/review" component={ReviewView} />
            <Route path="/assets" component={AssetsView} />
            <Route path="/asset" component={AssetView} />
            <Route path="/entity" component={EntityView} />
            <Route path="/groups" component={GroupsView} />
            <Route path="/group" component={GroupView} />
            <Route path="/why" component={WhyView} />
            <Route path="/splits" component={SplitsView} />
            <Route path="/splits/new" component={NewSplitView} />
            <Route path="/splits/compare" component={CompareView} />
            <Route path="/split" component={SplitView} />
            <Route path="/jobs" component={JobsView} />
            <Route path="/explorer" component={ExplorerView} />
            <Page title="Not found">
              <Empty title="There is nothing at this address">Choose a view from the menu.</Empty>
            </Page>
          </Switch>
        </Suspense>
      </Boundary>
    </main>
  );
}
