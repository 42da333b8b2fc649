export function toggleFullScreen(element: HTMLElement | null): void {
  if (document.fullscreenElement) {
    document.exitFullscreen();
  } else if (document.fullscreenEnabled) {
    element?.requestFullscreen();
  }
}
