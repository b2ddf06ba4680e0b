// A tab whose browser has lost its cookies would go on looking seated, and count as connected.
const mark = () => document.cookie.match(/(?:^|; )timeglas-mark=(\w+)/)?.[1];
const shownFor = mark();

function check() {
  if (mark() === shownFor) return;
  clearInterval(timer);
  location.reload();
}

const timer = shownFor && setInterval(check, 2000);
