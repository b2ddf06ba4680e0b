// Copy buttons. Plain HTTP has no navigator.clipboard, so they copy the field's selection.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  document.getElementById(button.dataset.copy).select();
  if (!document.execCommand("copy") || button.dataset.label) return;
  button.dataset.label = button.textContent;
  button.textContent = button.dataset.copied;
  setTimeout(() => {
    button.textContent = button.dataset.label ?? button.textContent;
    delete button.dataset.label;
  }, 1500);
});
