// What outlasts a reload when cookies and storage are both forbidden: the state of this history entry.

export const kept = () => history.state ?? {};
export const keep = (values) => history.replaceState({ ...kept(), ...values }, "");
