// What this page's scripts and frame were made for. If that is out of date, the server has the page reload.
export const edition = `${import.meta.url.split("/").at(-3)}-${document.documentElement.lang}`;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["Timeglas-Edition"] = edition;
});
