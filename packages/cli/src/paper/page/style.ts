export const STYLE = `
:root { color-scheme: light dark; --ink: #1c2330; --soft: #5b6574; --rule: #dfe3e9; --page: #fff; --tint: #f4f6f9; --warm: #9a5b00; --warm-tint: #fdf6e7; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e7eaf0; --soft: #a0a9b8; --rule: #333a46; --page: #14181f; --tint: #1c222b; --warm: #f0b95c; --warm-tint: #29241a; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 60rem; padding: 3.5rem 1.25rem; background: var(--page); color: var(--ink); font: 1rem/1.55 system-ui, sans-serif; }
h1, h2 { font-family: Charter, Georgia, serif; line-height: 1.2; }
h1 { margin: 0 0 .75rem; font-size: 2.5rem; }
h2 { margin: 0 0 .4rem; font-size: 1.55rem; }
h2 small { display: block; margin-bottom: .3rem; color: var(--soft); font: 600 .75rem system-ui, sans-serif; letter-spacing: .09em; text-transform: uppercase; }
section { margin-top: 3.5rem; break-inside: avoid; }
p { margin: .4rem 0 1rem; max-width: 46rem; color: var(--soft); }
a { color: inherit; }
pre { margin: 1.25rem 0; padding: .75rem 1rem; border-radius: 6px; background: var(--tint); font-size: .85rem; white-space: pre-wrap; overflow-wrap: anywhere; }
aside { padding: .9rem 1.1rem; border-radius: 6px; background: var(--warm-tint); font-size: .92rem; }
aside strong { color: var(--warm); }
aside ul { margin: .3rem 0 0; padding-left: 1.2rem; }
.wide { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .45rem .7rem; border-bottom: 1px solid var(--rule); text-align: right; vertical-align: top; white-space: nowrap; }
thead th { border-bottom: 1.5px solid var(--ink); color: var(--soft); font-size: .82rem; font-weight: 600; }
tbody th { font-weight: 500; }
.words { text-align: left; }
td small { display: block; color: var(--soft); font-size: .78rem; line-height: 1.35; }
td small.optimistic { color: var(--warm); }
.swatch { display: inline-block; width: .65rem; height: .65rem; margin-right: .5rem; border-radius: 50%; }
.scenes { display: grid; grid-template-columns: repeat(auto-fit, minmax(13rem, 18.5rem)); gap: 1rem; margin-top: 1.5rem; }
figure { margin: 0; }
figcaption { margin-top: .3rem; color: var(--soft); font-size: .85rem; }
.scenes svg { display: block; width: 100%; aspect-ratio: 4 / 3; padding: .75rem; border-radius: 6px; background: var(--tint); }
.scenes polyline { stroke-width: 1.1; opacity: .65; vector-effect: non-scaling-stroke; }
.figure { display: block; width: 100%; min-width: 36rem; margin: .5rem 0 .75rem; }
.figure text { fill: var(--soft); font-size: 13px; }
.band { fill: var(--tint); }
.grid { stroke: var(--rule); }
polyline { fill: none; stroke: currentColor; stroke-width: 1.75; stroke-linejoin: round; }
polyline.optimistic { stroke-dasharray: 3 4; stroke-width: 1.25; }
circle.honest { fill: currentColor; }
circle.optimistic { fill: transparent; stroke: currentColor; stroke-width: 1.5; }
path.paper { fill: currentColor; fill-opacity: .15; stroke: currentColor; stroke-width: 1.5; }
.key { display: flex; flex-wrap: wrap; gap: .2rem 1.25rem; margin: .35rem 0; color: var(--soft); font-size: .85rem; }
.key svg { width: 16px; height: 16px; margin-right: .35rem; vertical-align: -3px; }
footer { margin-top: 3.5rem; font-size: .85rem; }
`;
