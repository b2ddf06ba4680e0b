// Gives a file to the person. An iPhone's Home Screen app cannot download, so there it goes to the share sheet.
const isHomeScreenApp = navigator.standalone === true;

/** Sharing must follow closely on a tap, and fetching the file may have taken too long. */
function anotherTap(name) {
  const asking = document.getElementById("file-ready").content.firstElementChild.cloneNode(true);
  asking.querySelector("bdi").textContent = name;
  document.body.append(asking);
  asking.showModal();
  return new Promise((answer) =>
    asking.addEventListener("close", () => {
      asking.remove();
      answer(asking.returnValue === "save");
    }),
  );
}

async function share(file) {
  try {
    await navigator.share({ files: [file] });
    return true;
  } catch ({ name }) {
    return name === "NotAllowedError" && (await anotherTap(file.name)) && share(file);
  }
}

/** Whether the person took it. */
export async function saveFile(blob, name) {
  const file = new File([blob], name, { type: blob.type });
  if (isHomeScreenApp && navigator.canShare?.({ files: [file] })) return share(file);
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  // Over plain HTTP that app cannot share either, and there is no telling what became of the file.
  return !isHomeScreenApp;
}

export async function saveAnswer(answer) {
  const [, name] = /filename="?([^";]+)/.exec(answer.headers.get("Content-Disposition"));
  return saveFile(await answer.blob(), name);
}

/** The page's own word on an answer that is no file, or on none. */
export async function noticeOf(answer) {
  if (answer?.headers.get("HX-Retarget") !== "#notice")
    return document.getElementById("unreachable").content.firstElementChild.cloneNode(true);
  return new DOMParser().parseFromString(await answer.text(), "text/html").body.firstElementChild;
}

document.addEventListener("click", async (event) => {
  const link = isHomeScreenApp && event.target.closest("a[download]");
  if (!link) return;
  event.preventDefault();
  const answer = await fetch(link.href, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (answer?.ok) saveAnswer(answer);
  else document.getElementById("notice").replaceChildren(await noticeOf(answer));
});
