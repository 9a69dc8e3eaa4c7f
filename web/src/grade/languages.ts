import type { SourceLanguage } from "omok-referee/grade";

/** Each language's name, and a name for its file that the command understands. */
export const LANGUAGES: Record<SourceLanguage, { name: string; file: string }> = {
  python: { name: "Python", file: "main.py" },
  c: { name: "C", file: "main.c" },
  cpp: { name: "C++", file: "main.cpp" },
  javascript: { name: "JavaScript", file: "main.js" },
  java: { name: "Java", file: "Main.java" },
  kotlin: { name: "Kotlin", file: "Main.kt" },
  rust: { name: "Rust", file: "main.rs" },
};
