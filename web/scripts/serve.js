import { serve } from "./server.js";

try {
  const { url } = await serve(Number(process.argv[2]));
  console.log(`Serving the page at ${url} (Ctrl+C stops it)`);
} catch (error) {
  console.error(`cannot serve the page: ${error.message}. Name another port: web/serve 8080`);
  process.exitCode = 2;
}
