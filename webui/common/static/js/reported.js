// Shows what went wrong.

import { showNotice } from "./notice.js";

/** For a call that nobody waits for. A lost connection is left to the calls that someone does. */
export function showRefusal(error) {
  if (error?.status) showNotice(error.message);
}

/** Wraps an action so that its failure is shown. */
export const reported = (action) => async (...values) => {
  try {
    return await action(...values);
  } catch (error) {
    if (error instanceof TypeError) console.error(error); // the script's own fault
    showNotice(error.message);
    return undefined;
  }
};
