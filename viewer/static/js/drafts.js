// A live update must not take away what someone has typed or opened.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) =>
  !((name === "value" && element.matches("[data-draft]")) || (name === "open" && element.matches("details")));

// A form marked data-clears is emptied once it has been accepted, but for what was typed meanwhile.
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (!target.matches("[data-clears]") || !detail.xhr.status || detail.xhr.status >= 300) return;
  for (const field of target.querySelectorAll("input:not([type]), textarea")) {
    const sent = detail.requestConfig.formData.get(field.name) ?? "";
    if (field.value.startsWith(sent)) field.value = field.value.slice(sent.length);
  }
});
