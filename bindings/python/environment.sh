# Sourced by scripts: `use_environment FOLDER PIP-ARGUMENT...` makes and enters a virtual environment.
# Set PYTHON to choose the interpreter for a new one.
use_environment() {
    local folder=$1
    shift
    [ -f "$folder/pyvenv.cfg" ] || "${PYTHON:-python3}" -m venv "$folder"
    # Windows has Scripts where others have bin.
    source "$folder"/*/activate
    export PIP_DISABLE_PIP_VERSION_CHECK=1 MATURIN_NO_MISSING_BUILD_BACKEND_WARNING=1
    python -m pip install --quiet "$@"
}
