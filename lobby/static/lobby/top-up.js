import { $, onPress, topUp } from "../pages/ui.js";

onPress($("#top-up"), () => topUp().then(() => $("#run-out").remove()));
