// Refuses a file that is too large before it is sent, and clears what was said of the last one.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.largest) return;
  const isTooLarge = target.files[0]?.size > Number(target.dataset.largest);
  target.setCustomValidity(isTooLarge ? target.dataset.tooLarge : "");
  if (isTooLarge) target.reportValidity();
  document.getElementById(target.dataset.about).replaceChildren();
});
