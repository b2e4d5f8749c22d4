/** A refusal, the server's or the page's own, in words for the player. */
export class Refusal extends Error {
  constructor(message, { code, field } = {}) {
    super(message);
    Object.assign(this, { code, field });
  }
}
