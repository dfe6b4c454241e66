// The limits of `cogsweeper/limits.py` that the page keeps itself.

export const limits = JSON.parse(document.body.dataset.limits);
