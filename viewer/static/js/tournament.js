// Says when a tournament's page has stopped getting answers. It goes on asking.
const evening = document.getElementById("evening");

evening.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target !== evening) return;
  // The operator has deleted it, or the right to this page is gone, and the page for that says so.
  if ([403, 404].includes(detail.xhr.status)) location.reload();
  document.getElementById("offline").hidden = [200, 204].includes(detail.xhr.status);
});
