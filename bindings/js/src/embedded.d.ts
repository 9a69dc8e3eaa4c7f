/** The WebAssembly in hexadecimal, which `bundle.js` puts into the script. */
declare module "omok:embedded" {
  const hex: string;
  export default hex;
}
