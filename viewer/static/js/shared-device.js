// Back may bring a page out of the browser's memory as it was, when the device has since changed hands.
addEventListener("pagehide", () => {
  document.body.hidden = true;
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
