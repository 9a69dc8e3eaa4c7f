// The build gives these files as their text.

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.py" {
  const text: string;
  export default text;
}
