import "./edition.js";

// htmx tells the server the page's whole address. A private link's #secret must stay out of proxies' logs.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["HX-Current-URL"] = location.href.split("#")[0];
});
