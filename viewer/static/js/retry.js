// A page that says "back in a moment" loads itself again once the server is.
setInterval(async () => {
  const health = await fetch("/healthz").catch(() => null);
  if (health?.ok) location.reload();
}, 2000);
