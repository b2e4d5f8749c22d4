// Swagger UI over the casino's OpenAPI file.

const FILE = "/api/openapi.json";
const FIRST_STEPS = `**To place a bet here,** execute *Become a guest*, which signs this page in. Then execute *Show a
card*, and put its \`batch_id\` into *Bet*. This page shows [the OpenAPI file](${FILE}).`;

const spec = await (await fetch(FILE)).json();
// The page may call only its own origin, which need not be the public address that the file names.
spec.servers = [{ url: location.origin }];
spec.info.description += `\n${FIRST_STEPS}`;

const ui = SwaggerUIBundle({
  spec,
  dom_id: "#api",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  responseInterceptor(response) {
    if (response.ok && response.body?.token) ui.preauthorizeApiKey("playerToken", response.body.token);
    return response;
  },
});
