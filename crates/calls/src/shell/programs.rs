//! What each known program does. A program that isn't here is taken to be the project's own, and so verifies.

use crate::words::Names;

/// In the variants, `valued` lists the options that take the next word as their value.
pub(super) enum Program {
    Neutral,
    Print,
    Kill,
    ChangeDirectory,
    /// Sets variables: `export`, `local`.
    Declare,
    /// Prints the files it is given, and is only a filter if given none.
    Reader {
        valued: &'static [&'static str],
    },
    /// A reader whose first operand is its own program: `jq`, `awk`, `sed`.
    Transformer {
        valued: &'static [&'static str],
    },
    Grep,
    Search,
    /// Looks up processes, which is no search when it only feeds `kill`.
    Processes,
    Find,
    /// Searches, and can save what it fetches.
    Download,
    Database,
    Remover,
    /// Changes every operand.
    Writer {
        valued: &'static [&'static str],
    },
    /// Writes the file that its first operand or `-Path` names.
    Cmdlet,
    Copy,
    Move,
    /// Rewrites files named after two patterns: `sd`.
    Replacer,
    Patch,
    /// A formatter that writes unless told to check.
    Formatter,
    /// A formatter that writes only when told to.
    DryFormatter,
    /// A linter with a `format` subcommand.
    Linter,
    /// Runs the command that follows its options and `operands` further words.
    Wrapper {
        valued: &'static [&'static str],
        operands: usize,
    },
    /// A wrapper whose command runs on another machine.
    Ssh,
    Shell,
    WindowsShell,
    Interpreter,
    /// A package manager or build tool with subcommands.
    Toolchain,
    /// Runs the project's named tasks.
    Tasks,
    /// The client of a service, with subcommands that list and change things.
    Service,
    Containers,
    Git,
    Forge,
}

use Program::*;

const fn wrapper(valued: &'static [&'static str], operands: usize) -> Program {
    Wrapper { valued, operands }
}

/// Names are in lower case, without `-` or `_`.
pub(super) static PROGRAMS: Names<Program> = phf::phf_map! {
    ":" | "[" | "[[" | "test" | "true" | "false" | "exit" | "return" | "break" | "continue" | "shift" | "set" | "unset"
        | "shopt" | "setopt" | "trap" | "wait" | "sleep" | "read" | "mapfile" | "readarray" | "let" | "alias"
        | "unalias" | "hash" | "umask" | "ulimit" | "source" | "." | "deactivate" | "popd" | "poplocation" | "pwd"
        | "getlocation" | "date" | "getdate" | "whoami" | "hostname" | "id" | "clear" | "cls" | "reset" | "tput" | "seq"
        | "yes" | "expr" | "bc" | "basename" | "dirname" | "mktemp" | "mkdir" | "md" | "rmdir" | "touch" | "chmod"
        | "chown" | "chgrp" | "xattr" | "sync" | "disown" | "bg" | "fg" | "open" | "xdgopen" | "start" | "code"
        | "cursor" | "pbcopy" | "xclip" | "clip" | "say" | "osascript" | "notifysend" | "afplay" | "tr" | "uuidgen"
        | "tar" | "zip" | "unzip" | "gzip" | "gunzip" | "xz" | "zstd" | "7z" | "scp" | "sshadd" | "sshkeygen" | "direnv"
        | "virtualenv" | "venv" | "ensurepip" | "select" | "case" | "function" | "foreach" | "param" | "try" | "catch"
        | "finally" | "rem" | "chcp" | "pause" | "startsleep" | "outnull" | "outstring" | "outhost" | "whereobject"
        | "foreachobject" | "measureobject" | "groupobject" | "joinpath" | "splitpath" | "selectobject" | "sortobject"
        | "importmodule" | "setexecutionpolicy" | "setstrictmode" | "addtype" | "newobject" | "%" | "?" => Neutral,
    "echo" | "printf" | "print" | "writeoutput" | "writehost" => Print,
    "kill" | "pkill" | "killall" | "taskkill" | "stopprocess" | "killport" => Kill,
    "cd" | "chdir" | "pushd" | "setlocation" | "pushlocation" | "sl" => ChangeDirectory,
    "export" | "local" | "declare" | "typeset" | "readonly" => Declare,
    "cat" | "tac" | "bat" | "batcat" | "less" | "more" | "wc" | "rev" | "strings" | "zcat" | "gzcat" | "base64" | "md5"
        | "md5sum" | "shasum" | "sha1sum" | "sha256sum" | "cksum" | "json.tool" | "pdftotext" | "glow"
        | "expand" => Reader { valued: &[] },
    "head" | "tail" => Reader { valued: &["-n", "-c", "--lines", "--bytes"] },
    "cut" | "sort" | "uniq" | "nl" | "column" | "paste" | "fold" | "fmt" | "od" | "xxd" | "hexdump"
        | "iconv" => Reader { valued: &["-d", "-f", "-k", "-t", "-s", "-w", "-c", "-l", "-j", "-N", "-A", "-v", "-S"] },
    "getcontent" | "gc" | "type"
        | "importcsv" => Reader { valued: &["-TotalCount", "-Tail", "-Head", "-First", "-Last", "-Encoding"] },
    "sed" | "gsed" => Transformer { valued: &["-e", "-f", "--expression"] },
    "awk" | "gawk" | "mawk" => Transformer { valued: &["-F", "-v", "-f", "-i"] },
    "jq" | "yq" | "jaq" => Transformer { valued: &["--indent", "-o"] },
    "grep" | "egrep" | "fgrep" | "ggrep" | "zgrep" | "ugrep" | "rg" | "ag" | "ack" | "astgrep" | "sg" | "findstr"
        | "selectstring" | "sls" => Grep,
    "ls" | "ll" | "la" | "dir" | "tree" | "eza" | "exa" | "lsd" | "gci" | "fd" | "fdfind" | "locate" | "mdfind"
        | "which" | "where" | "whereis" | "man" | "info" | "tldr" | "apropos" | "stat" | "file" | "du" | "df" | "diff"
        | "cmp" | "comm" | "colordiff" | "delta" | "difft" | "readlink" | "realpath" | "printenv" | "uname" | "swvers"
        | "arch" | "nproc" | "free" | "uptime" | "top" | "vmstat" | "sysctl" | "lscpu" | "lsblk" | "mount" | "dmesg"
        | "journalctl" | "log" | "history" | "jobs" | "cloc" | "tokei" | "scc" | "nm" | "objdump" | "readelf" | "otool"
        | "ldd" | "identify" | "ffprobe" | "exiftool" | "pdfinfo" | "dig" | "nslookup" | "host" | "whois" | "ping"
        | "traceroute" | "nc" | "ifconfig" | "ip" | "ipconfig" | "openssl" | "http" | "https" | "xh" | "grpcurl" | "iwr"
        | "irm" | "invokewebrequest" | "invokerestmethod" | "resolvepath" | "getchilditem" | "testpath"
        | "compareobject" | "tasklist" | "nvidiasmi" | "pydoc" | "aptcache" | "dpkg" | "pkgconfig" | "getent"
        | "defaults" | "pbpaste" | "pgisready" => Search,
    "ps" | "pgrep" | "pidof" | "lsof" | "fuser" | "netstat" | "ss" => Processes,
    "find" | "gfind" => Find,
    "curl" | "wget" => Download,
    "sqlite3" | "psql" | "mysql" | "mariadb" | "duckdb" | "mongosh" | "mongo" | "rediscli" | "valkeycli"
        | "clickhouseclient" | "sqlcmd" | "bq" => Database,
    "rm" | "unlink" | "trash" | "shred" | "rimraf" | "del" | "erase" | "rd" | "removeitem"
        | "ri" => Remover,
    "tee" | "sponge" | "truncate" | "dos2unix" | "unix2dos" | "ed" => Writer { valued: &["-s"] },
    "setcontent" | "addcontent" | "clearcontent" | "outfile" | "teeobject" | "newitem" | "ni" | "exportcsv" => Cmdlet,
    "cp" | "ln" | "rsync" | "install" | "copy" | "xcopy" | "robocopy" | "copyitem" => Copy,
    "mv" | "move" | "ren" | "moveitem" | "renameitem" => Move,
    "sd" | "fastmod" => Replacer,
    "patch" | "applypatch" => Patch,
    "black" | "isort" | "rustfmt" | "stylua" | "swiftformat" | "csharpier" | "nixfmt" | "alejandra" | "mdformat"
        | "fourmolu" | "scalafmt" | "phpcsfixer" | "phpcbf" | "pint" | "oxfmt" | "pyupgrade" => Formatter,
    "prettier" | "gofmt" | "gofumpt" | "goimports" | "golines" | "shfmt" | "clangformat" | "yapf" | "autopep8"
        | "autoflake" | "googlejavaformat" | "ormolu" | "ocamlformat" => DryFormatter,
    "ruff" | "biome" | "dprint" | "taplo" | "buf" | "golangcilint" | "swiftlint" | "sqlfluff" => Linter,
    "sudo" | "doas" | "nohup" | "setsid" | "exec" | "builtin" | "command" | "eval" | "stdbuf" | "unbuffer" | "chronic"
        | "call" | "winpty" => wrapper(&["-u", "-g", "-C"], 0),
    "nice" | "ionice" | "watch" => wrapper(&["-n", "-c"], 0),
    "env" | "crossenv" => wrapper(&["-u", "-C", "--unset", "--chdir"], 0),
    "time" | "gtime" | "caffeinate" | "xvfbrun" | "dotenv" | "noglob" => wrapper(&["-f", "-o", "-e"], 0),
    "timeout" | "gtimeout" | "flock" | "taskset" => wrapper(&["-s", "-k", "--signal", "--kill-after"], 1),
    "xargs" | "parallel" => wrapper(&["-I", "-n", "-P", "-L", "-d", "-s", "-E", "-a", "-j", "-J"], 0),
    "npx" | "bunx" | "pnpx" | "uvx" | "corepack"
        | "rtk" => wrapper(&["-p", "--package", "--from", "--with", "--python"], 0),
    "wsl" => wrapper(&["-d", "-u", "--distribution"], 0),
    "ssh" => Ssh,
    "sh" | "bash" | "zsh" | "dash" | "ksh" | "ash" | "fish" => Shell,
    "pwsh" | "powershell" | "cmd" => WindowsShell,
    "python" | "py" | "pypy" | "node" | "nodejs" | "tsx" | "tsnode" | "ruby" | "perl" | "php" => Interpreter,
    "npm" | "pnpm" | "yarn" | "bun" | "deno" | "cargo" | "rustup" | "go" | "uv" | "pip" | "pipx" | "poetry" | "pipenv"
        | "pdm" | "hatch" | "rye" | "pixi" | "conda" | "mamba" | "micromamba" | "bundle" | "bundler" | "gem"
        | "composer" | "mix" | "dotnet" | "swift" | "dart" | "flutter" | "pod" | "zig" | "stack" | "cabal" | "opam"
        | "dune" | "nix" | "mise" | "asdf" | "nvm" | "fnm" | "volta" | "pyenv" | "rbenv" | "brew" | "apt" | "aptget"
        | "yum" | "dnf" | "apk" | "winget" | "choco" | "scoop" | "terraform" | "tofu" | "playwright" | "precommit"
        | "lefthook" | "bazel" => Toolchain,
    "make" | "gmake" | "just" | "task" | "rake" | "turbo" | "nx" | "gradle" | "gradlew" | "mvn" | "mvnw"
        | "sbt" => Tasks,
    "aws" | "gcloud" | "gsutil" | "az" | "helm" | "vercel" | "netlify" | "fly" | "flyctl" | "heroku" | "railway"
        | "wrangler" | "firebase" | "supabase" | "doctl" | "stripe" | "systemctl" | "launchctl" | "service" | "pm2"
        | "tmux" | "screen" | "crontab" | "ollama" | "jj" | "hg" | "svn" | "gt" | "bd" | "jira" | "op" => Service,
    "docker" | "podman" | "nerdctl" | "dockercompose" | "podmancompose" | "kubectl" | "oc" => Containers,
    "git" => Git,
    "gh" | "glab" => Forge,
};

#[test]
fn every_name_can_be_found() {
    assert_eq!(crate::words::misspelt(&PROGRAMS), [""; 0]);
}
