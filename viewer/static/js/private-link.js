// Hands a private link's #secret to the page's form. Pasting another link into the tab loads nothing anew.
function takeSecret() {
  for (const field of document.querySelectorAll("[data-from-fragment]")) {
    field.value = location.hash.slice(1);
    document.getElementById("notice").replaceChildren();
  }
}

takeSecret();
addEventListener("hashchange", takeSecret);
