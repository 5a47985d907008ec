//! What a guest can reach.

use std::sync::{Arc, Mutex};

use heddle::embed::{Capture, Grants, Result};

use crate::{failure, fuel, python};

#[test]
fn nothing_is_granted_at_first() -> Result<()> {
    let mut granted = python();
    granted.set_host(Grants::new());
    for mut vm in [python(), granted] {
        vm.exec("import os, time\nprint('discarded')")?;
        for source in [
            "open('Cargo.toml')",
            "os.listdir('.')",
            "os.getcwd()",
            "time.time()",
            "os.urandom(1)",
            "input()",
            "os.getpid()",
        ] {
            assert_eq!(vm.exec(source).unwrap_err().class(), "PermissionError", "{source}");
        }
        assert!(!vm.eval::<bool>("'PATH' in os.environ").unwrap_or(false));
    }
    Ok(())
}

#[test]
fn each_grant_opens_one_door() -> Result<()> {
    let mut vm = python();
    vm.set_host(Grants::new().input(&b"typed\n"[..]).env("MODE", "test").clock().entropy());
    let seen =
        vm.eval::<String>("import os, time\nstr([input(), dict(os.environ), time.time() > 0, len(os.urandom(3))])")?;
    assert_eq!(seen, "['typed', {'MODE': 'test'}, True, 3]");
    Ok(())
}

#[test]
fn output_is_captured_however_a_call_ends() -> Result<()> {
    let (mut vm, output, errors) = (python(), Capture::with_limit(100), Capture::new());
    vm.set_host(Grants::new().output(output.clone()).errors(errors.clone()));
    vm.exec("import sys\nprint('é', end='')\nprint('warned', file=sys.stderr)")?;
    assert_eq!((output.take(), errors.take()), ("é".into(), "warned\n".into()));
    vm.set_limits(fuel(5000));
    for source in ["print('kept')\n1 / 0", "print('kept')\nwhile True: pass"] {
        assert!(vm.exec(source).is_err());
        assert_eq!(output.take(), "kept\n");
    }
    assert!(vm.exec("while True: print('flood')").is_err() && output.is_truncated());
    assert_eq!((output.take().len(), output.is_truncated()), (100, false));
    Ok(())
}

#[test]
fn a_loader_supplies_modules_and_packages() -> Result<()> {
    let (mut vm, asked) = (python(), Arc::new(Mutex::new(Vec::new())));
    let log = asked.clone();
    vm.set_host(Grants::new().modules(move |path| {
        log.lock().unwrap().push(path.to_owned());
        let source = match path {
            "shapes/__init__.py" => "from .square import area",
            "shapes/square.py" => "import math\ndef area(side): return math.prod([side, side])",
            "broken.py" => "\n1 / 0",
            _ => return None,
        };
        Some(source.to_owned())
    }));
    assert_eq!(vm.eval::<i32>("import shapes\nshapes.area(3)")?, 9);
    assert_eq!(vm.exec("import broken").unwrap_err().frames().last().unwrap().line(), 2);
    let escape = "import sys\nsys.path += ['..', '/etc', 'shapes/../..']\nimport absent";
    assert_eq!(failure(&mut vm, escape), "ModuleNotFoundError: No module named 'absent'");
    let asked = asked.lock().unwrap();
    assert!(asked.iter().all(|path| !path.contains("..") && !path.contains("etc")), "{asked:?}");
    assert_eq!(asked.iter().filter(|path| *path == "shapes/square.py").count(), 1);
    Ok(())
}

#[cfg(all(unix, feature = "folder"))]
mod folder {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use heddle::Vm;
    use heddle::embed::Folder;
    use tempfile::TempDir;

    use super::*;

    /// A VM with the folder `inner`, beside which lies `secret.py`.
    fn guest_of(grant: fn(std::path::PathBuf) -> std::io::Result<Folder>) -> Result<(Vm, TempDir)> {
        let outer = tempfile::tempdir()?;
        let inner = outer.path().join("inner");
        fs::create_dir_all(inner.join("sub"))?;
        fs::write(outer.path().join("secret.py"), "secret = 1")?;
        fs::write(inner.join("tool.py"), "name = 'tool'")?;
        symlink("../secret.py", inner.join("relative.py"))?;
        symlink(outer.path(), inner.join("absolute"))?;
        symlink("../planted", inner.join("dangling"))?;
        symlink("../tool.py", inner.join("sub/alias"))?;
        let mut vm = python();
        vm.set_host(Grants::new().files(grant(inner)?));
        vm.set("outer", outer.path().to_str())?;
        vm.exec("import os")?;
        Ok((vm, outer))
    }

    #[test]
    fn files_in_the_folder_work() -> Result<()> {
        let (mut vm, outer) = guest_of(Folder::writable)?;
        let source = "
import pathlib, shutil, tool
os.makedirs('a/b')
pathlib.Path('a/b/é.txt').write_text('one')
os.chdir('a/b')
with open(os.path.abspath('é.txt'), 'a') as file: file.write(' two')
os.rename('é.txt', '../../sub/moved')
os.chdir(outer + '/inner')
os.chmod('sub/moved', 0o4600)
os.utime('sub/moved', (5, 7))
shutil.rmtree('a')
str([tool.name, open('sub/alias').read(), sorted(os.listdir('sub')), os.stat('sub/moved').st_mtime, os.path.exists('a')])";
        assert_eq!(vm.eval::<String>(source)?, "['tool', \"name = 'tool'\", ['alias', 'moved'], 7.0, False]");
        let moved = outer.path().join("inner/sub/moved");
        assert_eq!(
            (fs::read_to_string(&moved)?.as_str(), moved.metadata()?.permissions().mode() & 0o7777),
            ("one two", 0o600)
        );
        Ok(())
    }

    #[test]
    fn no_path_or_link_leaves_the_folder() -> Result<()> {
        let (mut vm, outer) = guest_of(Folder::writable)?;
        for source in [
            "open('../secret.py')",
            "open('../missing')",
            "open('sub/../../secret.py')",
            "open(outer + '/secret.py')",
            "open(outer + '/inner/../secret.py')",
            "open('relative.py')",
            "open('absolute/secret.py')",
            "open('dangling', 'w')",
            "os.stat('relative.py')",
            "os.listdir('..')",
            "os.listdir('absolute')",
            "os.chdir('..')",
            "os.mkdir('../made')",
            "os.remove('../secret.py')",
            "os.rename('tool.py', '../stolen')",
            "os.link('../secret.py', 'copy')",
            "os.symlink('../secret.py', 'new')",
            "os.chmod('relative.py', 0)",
            "os.utime('relative.py', (0, 0))",
        ] {
            assert_eq!(vm.exec(source).expect_err(source).class(), "PermissionError", "{source}");
        }
        assert_eq!(vm.exec("import relative").unwrap_err().class(), "ModuleNotFoundError");
        assert_eq!(
            vm.exec("import sys\nsys.path += ['..', outer]\nimport secret").unwrap_err().class(),
            "ModuleNotFoundError"
        );
        assert_eq!(fs::read_dir(outer.path())?.count(), 2);
        Ok(())
    }

    #[test]
    fn a_read_only_folder_cannot_be_changed() -> Result<()> {
        let (mut vm, _outer) = guest_of(Folder::read_only)?;
        for source in
            ["open('tool.py', 'r+')", "open('new', 'w')", "os.remove('tool.py')", "os.open('tool.py', os.O_TRUNC)"]
        {
            assert_eq!(vm.exec(source).expect_err(source).class(), "PermissionError", "{source}");
        }
        assert_eq!(vm.eval::<Vec<bool>>("[os.access('tool.py', mode) for mode in (os.R_OK, os.W_OK)]")?, [true, false]);
        Ok(())
    }
}
