// Tells the server this browser's time zone, so that days and times are the reader's.
const zone = `timeglas-zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;

const secure = location.protocol === "https:" ? "; secure" : "";
if (!document.cookie.split("; ").includes(zone)) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs a secure context.
  document.cookie = `${zone}; path=/; max-age=34560000; samesite=lax${secure}`;
  // This page was drawn without it.
  addEventListener("load", () => htmx.trigger(document.body, "zoned"));
}
