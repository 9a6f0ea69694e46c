import '@fontsource-variable/inter';
import './shell/theme.css';
import './ui/page.css';
import './ui/controls.css';
import './ui/tables.css';
import './ui/pictures.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { queries } from './api/hooks.js';
import { App } from './shell/app.js';
import { applyTheme } from './shell/theme.js';

applyTheme();
createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
