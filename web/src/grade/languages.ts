import type { SourceLanguage } from "omok-referee/grade";

/** Each language's name, a name for its file that the command understands, and where to get its tools. */
export const LANGUAGES: Record<SourceLanguage, { name: string; file: string; tools: string }> = {
  python: { name: "Python", file: "main.py", tools: "https://www.python.org/downloads/" },
  c: { name: "C", file: "main.c", tools: "https://gcc.gnu.org/install/binaries.html" },
  cpp: { name: "C++", file: "main.cpp", tools: "https://gcc.gnu.org/install/binaries.html" },
  javascript: { name: "JavaScript", file: "main.js", tools: "https://nodejs.org/" },
  java: { name: "Java", file: "Main.java", tools: "https://adoptium.net/" },
  kotlin: { name: "Kotlin", file: "Main.kt", tools: "https://kotlinlang.org/docs/command-line.html" },
  rust: { name: "Rust", file: "main.rs", tools: "https://rustup.rs" },
};
