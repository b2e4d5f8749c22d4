// Django's catalogue is loaded before any module runs.

/** `text` in the page's language, with each %(name)s filled in from `values`. */
export const _ = (text, values = {}) => window.interpolate(window.gettext(text), values, true);
