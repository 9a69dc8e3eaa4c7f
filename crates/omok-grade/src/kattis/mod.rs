/// What a problem package for Kattis needs besides its test data: each file's path and content.
pub const KATTIS_FILES: [(&str, &str); 4] = [
    ("problem.yaml", include_str!("problem.yaml")),
    ("problem_statement/problem.en.tex", include_str!("problem.en.tex")),
    ("input_validators/validate.py", include_str!("validate.py")),
    ("submissions/accepted/solution.py", include_str!("solution.py")),
];
