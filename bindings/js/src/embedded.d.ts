/** The WebAssembly in hexadecimal, which `bundle.js` puts into the script. */
declare module "omok:embedded" {
  const hex: string;
  export default hex;
}

/** The same, for the small module that needs SIMD. */
declare module "omok:simd" {
  const hex: string;
  export default hex;
}

/** The grader with what it takes to read a class's export. */
declare module "omok:class" {
  const hex: string;
  export default hex;
}
