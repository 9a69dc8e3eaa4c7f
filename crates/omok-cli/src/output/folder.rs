use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};

use super::{file::Replace, partial};

/// Adds a file by its path below the folder, which has `/` between its parts.
pub type Add<'a> = dyn FnMut(&str, &[u8]) -> Result<()> + 'a;

/// Writes files into a folder, all of them or none. They are gathered in a temporary folder, and moved
/// only if `write` succeeds.
pub fn write_folder<T>(
    folder: &Path,
    replace: impl Into<Replace>,
    write: impl FnOnce(&mut Add<'_>) -> Result<T>,
) -> Result<T> {
    let (replace, failed) =
        (replace.into(), || format!("cannot make the folder {}", folder.display()));
    let make_parent = |path: &Path| fs::create_dir_all(partial::folder_of(path));
    let is_new = !folder.is_dir();
    if is_new {
        // On Windows, the rename would put the folder in the file's place.
        ensure!(folder.symlink_metadata().is_err(), "{}: a file has that name", failed());
        make_parent(folder).with_context(failed)?;
    }
    let beside = if is_new { partial::folder_of(folder) } else { folder };
    let temporary =
        partial::make(beside, |names, beside| names.tempdir_in(beside)).with_context(failed)?;
    // Unlike the temporary folder, one inside it has the usual permissions.
    let (gathered, mut names) = (temporary.path().join("files"), Vec::new());
    fs::create_dir(&gathered).with_context(failed)?;
    let value = write(&mut |name, bytes| {
        let (path, target) = (gathered.join(name), folder.join(name));
        replace.check(&target)?;
        names.extend((!is_new).then(|| name.to_owned()));
        let _undisturbed = partial::undisturbed();
        make_parent(&path)
            .and_then(|()| fs::write(&path, bytes))
            .with_context(|| format!("cannot write {}", target.display()))
    })?;
    let _undisturbed = partial::undisturbed();
    if is_new {
        fs::rename(&gathered, folder).with_context(failed)?;
    }
    let targets = || names.iter().map(|name| (gathered.join(name), folder.join(name)));
    targets().try_for_each(|(_, target)| make_parent(&target)).with_context(failed)?;
    for (path, target) in targets() {
        fs::rename(path, &target).with_context(|| format!("cannot write {}", target.display()))?;
    }
    Ok(value)
}
