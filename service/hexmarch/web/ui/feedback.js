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

export const clearToast = () => document.getElementById("toast").replaceChildren();

export function toast(message) {
  document.getElementById("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, 9000);
}
