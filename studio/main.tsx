import { signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { Banners, keepBannersInStep } from "./banners.js";
import { SourcePane } from "./editor/source-pane.js";
import { Dialog } from "./parts/dialog.js";
import { Splitter } from "./parts/splitter.js";
import { keepThemeInStep } from "./pictures/theme.js";
import { restoreColorScheme } from "./state/color-scheme.js";
import { begin, reporting } from "./state/opening.js";
import { keepChecking } from "./state/problems.js";
import { isStore, keepProjectInStep } from "./state/project.js";
import { keepRunInStep } from "./state/run.js";
import { Toolbar } from "./toolbar.js";
import { obeyKey, StoreBar, Transport } from "./transport.js";
import { Conversation } from "./views/conversation.js";
import { Panes } from "./views/panes.js";

const [left, right] = [signal(34), signal(76)];

function Studio(): JSX.Element {
  return (
    <>
      <Toolbar />
      {isStore.value ? <StoreBar /> : <Transport />}
      <Banners />
      <main style={{ "--left": `${left.value}%`, "--right": `${100 - right.value}%` }}>
        <SourcePane />
        <Splitter at={left} least={12} most={right.value - 20} />
        <Panes />
        <Splitter at={right} least={left.value + 20} most={88} />
        <Conversation />
      </main>
      <Dialog />
    </>
  );
}

restoreColorScheme();
keepProjectInStep();
keepRunInStep();
keepBannersInStep();
keepChecking();
addEventListener("keydown", obeyKey);
keepThemeInStep();
render(<Studio />, document.body);
void reporting(begin);
