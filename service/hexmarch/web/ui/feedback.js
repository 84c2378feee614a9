// Says that work is under way, or that it failed.

let jobs = 0;
let toastTimer;

export async function withProgress(work) {
  const bar = document.getElementById("progress");
  jobs += 1;
  bar.hidden = false;
  try {
    return await work;
  } finally {
    jobs -= 1;
    bar.hidden = jobs === 0;
  }
}

export function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), 9000);
}
