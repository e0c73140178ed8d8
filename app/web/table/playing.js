// What every game shows in play: the prompt, the clock, the scores and the log.

import { command } from "../api/sessions.js";
import { gameFor } from "../games/index.js";
import { classes, html } from "../lib/ui.js";
import { Countdown } from "../parts/countdown.js";
import { Mascot } from "../parts/page.js";
import { attempt } from "../parts/toasts.js";
import { Feed } from "./feed.js";
import { Scores } from "./scores.js";

export function Playing({ session, player, events, endsAt, act, tv }) {
  const { Screen, headline, scores, goal } = gameFor(session.game);
  const yours = session.waiting_for.includes(session.you);
  const rows = scores(session);
  const finishing = session.options.equal_turns && rows.some(({ score }) => score >= goal(session));
  return html`
    <${Scores} session=${session} rows=${rows} />
    <div class=${classes("prompt", yours && "yours")} data-prompt=${session.prompt_code}>
      <h2>${headline(session) ?? session.prompt}</h2>
      <p class="unseen" role="status">${session.prompt}</p>
      ${endsAt && html`<${Countdown} endsAt=${endsAt} />`}
    </div>
    <div class="stage" data-phase=${session.view.phase}>
      ${finishing && html`<${LastRound} />`}
      <${Screen} ...${{ session, player, events, act, tv }} />
    </div>
    <${Feed} events=${events} />
  `;
}

const LastRound = () =>
  html`<p class="twist"><b>Goal reached!</b> The round is played to its end.</p>`;

export function Paused({ session, host }) {
  const resume = () => attempt(() => command(session, host, "resume"));
  return html`
    <section class="card centred">
      <${Mascot} game=${session.game} />
      <h2>Paused</h2>
      <p role="status">${session.prompt}</p>
      ${host && html`<button class="primary big" onClick=${resume}>Resume</button>`}
    </section>
  `;
}
