/** Line icons on a 24 by 24 grid, in the colour of the text around them. */

const PATHS = {
  blade: "M20 4h-4l-8 9 3 3 9-8zM6 11l7 7M9 15l-5 5",
  bolt: "M13 3L5 13.5h6L10 21l9-11h-6z",
  bomb: "M4 14a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15 9l3-3M20 3v.01M21.5 7v.01M16.5 2.5v.01",
  bug: "M8 8h8v7a4 4 0 0 1-8 0zM9 8a3 3 0 0 1 6 0M8 13H4M20 13h-4M8 9L5 7M16 9l3-2M8 17l-3 2M16 17l3 2",
  burst: "M12 3v4M12 17v4M3 12h4M17 12h4M5.5 5.5l3 3M15.5 15.5l3 3M18.5 5.5l-3 3M8.5 15.5l-3 3",
  camera: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  dash: "M5 6l6 6-6 6M13 6l6 6-6 6",
  down: "M6 9l6 6 6-6",
  download: "M12 4v12M7 11l5 5 5-5M4 16v4h16v-4",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  keyboard: "M2.5 6h19v12h-19zM7 10v.01M12 10v.01M17 10v.01M8 14.5h8",
  left: "M15 6l-6 6 6 6",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  muted: "M3 9.5h4L12 5v14l-5-4.5H3zM16.5 9.5l5 5M21.5 9.5l-5 5",
  menu: "M4 7h16M4 12h16M4 17h16",
  note: "M5 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0M11 17V4c2 3 7 2.5 7 7",
  pause: "M8 5v14M16 5v14",
  people:
    "M5.5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M2.5 20c0-3.5 3-5.5 6.5-5.5s6.5 2 6.5 5.5M16 4.7a3.5 3.5 0 0 1 0 6.6M18.5 15c2 .8 3 2.5 3 5",
  play: "M7 4.5v15L19.5 12z",
  plus: "M12 5v14M5 12h14",
  right: "M9 6l6 6-6 6",
  search: "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 16l4.5 4.5",
  shield: "M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  sliders: "M4 7h9M17 7h3M15 4v6M4 17h3M11 17h9M9 14v6",
  sound: "M3 9.5h4L12 5v14l-5-4.5H3zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  target: "M5 12a7 7 0 1 0 14 0 7 7 0 1 0-14 0M12 2v6M12 16v6M2 12h6M16 12h6",
  trophy:
    "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 3.5 1 5 3.5 5M17 6h3.5c0 3.5-1 5-3.5 5M12 15v5M8 20h8",
  up: "M6 15l6-6 6 6",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  warning: "M12 3.5L22 20H2zM12 10v4M12 17v.01",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
