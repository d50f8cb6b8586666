// Shows what went wrong.

import { showNotice } from "./notice.js";

/** Wraps an action so that its failure is shown. */
export const reported = (action) => async (...values) => {
  try {
    return await action(...values);
  } catch (error) {
    showNotice(error.message);
    return undefined;
  }
};
