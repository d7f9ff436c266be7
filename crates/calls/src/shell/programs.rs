//! What each known program does. A program that isn't here is taken to be the project's own, and so verifies.

use crate::table::Table;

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
        valued: &'static str,
    },
    /// A reader whose first operand is its own program: `jq`, `awk`, `sed`.
    Transformer {
        valued: &'static str,
    },
    Grep,
    Search,
    /// Looks up processes, which is no search when it only feeds `kill`.
    Processes,
    Find,
    /// Searches, and can save what it fetches.
    Download,
    Database,
    /// Changes or removes every operand.
    Writer {
        valued: &'static str,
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
        valued: &'static str,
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

const fn wrapper(valued: &'static str, operands: usize) -> Program {
    Wrapper { valued, operands }
}

pub(super) static PROGRAMS: Table<Program, 1024> = Table::new(&[
    (
        Neutral,
        ": [ [[ test true false exit return break continue shift set unset shopt setopt trap wait sleep read mapfile \
        readarray let alias unalias hash umask ulimit source . deactivate popd pop-location pwd get-location date \
        get-date whoami hostname id clear cls reset tput seq yes expr bc basename dirname mktemp mkdir md rmdir touch \
        chmod chown chgrp xattr sync disown bg fg open xdg-open start code cursor pbcopy xclip clip say osascript \
        notify-send afplay tr uuidgen tar zip unzip gzip gunzip xz zstd 7z scp ssh-add ssh-keygen direnv \
        virtualenv venv ensurepip select case function foreach param try catch finally rem chcp pause start-sleep \
        out-null out-string out-host where-object foreach-object measure-object group-object join-path split-path \
        select-object sort-object import-module set-executionpolicy set-strictmode add-type new-object % ?",
    ),
    (Print, "echo printf print write-output write-host"),
    (Kill, "kill pkill killall taskkill stop-process kill-port"),
    (ChangeDirectory, "cd chdir pushd set-location push-location sl"),
    (Declare, "export local declare typeset readonly"),
    (
        Reader { valued: "" },
        "cat tac bat batcat less more wc rev strings zcat gzcat base64 md5 md5sum shasum sha1sum sha256sum cksum \
        json.tool pdftotext glow expand",
    ),
    (Reader { valued: "-n -c --lines --bytes" }, "head tail"),
    (
        Reader { valued: "-d -f -k -t -s -w -c -l -j -N -A -v -S" },
        "cut sort uniq nl column paste fold fmt od xxd hexdump iconv",
    ),
    (Reader { valued: "-TotalCount -Tail -Head -First -Last -Encoding" }, "get-content gc type import-csv"),
    (Transformer { valued: "-e -f --expression" }, "sed gsed"),
    (Transformer { valued: "-F -v -f -i" }, "awk gawk mawk"),
    (Transformer { valued: "--indent -o" }, "jq yq jaq"),
    (Grep, "grep egrep fgrep ggrep zgrep ugrep rg ag ack ast-grep sg findstr select-string sls"),
    (
        Search,
        "ls ll la dir tree eza exa lsd gci fd fdfind locate mdfind which where whereis man info tldr apropos stat \
        file du df diff cmp comm colordiff delta difft readlink realpath printenv uname sw_vers arch nproc free \
        uptime top vm_stat sysctl lscpu lsblk mount dmesg journalctl log history jobs cloc tokei scc nm objdump \
        readelf otool ldd identify ffprobe exiftool pdfinfo dig nslookup host whois ping traceroute nc ifconfig ip \
        ipconfig openssl http https xh grpcurl iwr irm invoke-webrequest invoke-restmethod resolve-path \
        get-childitem test-path \
        compare-object tasklist nvidia-smi pydoc apt-cache dpkg pkg-config getent defaults pbpaste pg_isready",
    ),
    (Processes, "ps pgrep pidof lsof fuser netstat ss"),
    (Find, "find gfind"),
    (Download, "curl wget"),
    (Database, "sqlite3 psql mysql mariadb duckdb mongosh mongo redis-cli valkey-cli clickhouse-client sqlcmd bq"),
    (Writer { valued: "-ErrorAction" }, "rm unlink trash shred rimraf del erase rd remove-item ri"),
    (Writer { valued: "-s" }, "tee sponge truncate dos2unix unix2dos ed"),
    (Cmdlet, "set-content add-content clear-content out-file tee-object new-item ni export-csv"),
    (Copy, "cp ln rsync install copy xcopy robocopy copy-item"),
    (Move, "mv move ren move-item rename-item"),
    (Replacer, "sd fastmod"),
    (Patch, "patch apply_patch"),
    (
        Formatter,
        "black isort rustfmt stylua swiftformat csharpier nixfmt alejandra mdformat fourmolu scalafmt php-cs-fixer \
        phpcbf pint oxfmt pyupgrade",
    ),
    (
        DryFormatter,
        "prettier gofmt gofumpt goimports golines shfmt clang-format yapf autopep8 autoflake google-java-format \
        ormolu ocamlformat",
    ),
    (Linter, "ruff biome dprint taplo buf golangci-lint swiftlint sqlfluff"),
    (wrapper("-u -g -C", 0), "sudo doas nohup setsid exec builtin command eval stdbuf unbuffer chronic call winpty"),
    (wrapper("-n -c", 0), "nice ionice watch"),
    (wrapper("-u -C --unset --chdir", 0), "env cross-env"),
    (wrapper("-f -o -e", 0), "time gtime caffeinate xvfb-run dotenv noglob"),
    (wrapper("-s -k --signal --kill-after", 1), "timeout gtimeout flock taskset"),
    (wrapper("-I -n -P -L -d -s -E -a -j -J", 0), "xargs parallel"),
    (wrapper("-p --package --from --with --python", 0), "npx bunx pnpx uvx corepack rtk"),
    (wrapper("-d -u --distribution", 0), "wsl"),
    (Ssh, "ssh"),
    (Shell, "sh bash zsh dash ksh ash fish"),
    (WindowsShell, "pwsh powershell cmd"),
    (Interpreter, "python py pypy node nodejs tsx ts-node ruby perl php"),
    (
        Toolchain,
        "npm pnpm yarn bun deno cargo rustup go uv pip pipx poetry pipenv pdm hatch rye pixi conda mamba micromamba \
        bundle bundler gem composer mix dotnet swift dart flutter pod zig stack cabal opam dune nix mise asdf nvm fnm \
        volta pyenv rbenv brew apt apt-get yum dnf apk winget choco scoop terraform tofu playwright pre-commit \
        lefthook bazel",
    ),
    (Tasks, "make gmake just task rake turbo nx gradle gradlew mvn mvnw sbt"),
    (
        Service,
        "aws gcloud gsutil az helm vercel netlify fly flyctl heroku railway wrangler firebase supabase doctl stripe \
        systemctl launchctl service pm2 tmux screen crontab ollama jj hg svn gt bd jira  op",
    ),
    (Containers, "docker podman nerdctl docker-compose podman-compose kubectl oc"),
    (Git, "git"),
    (Forge, "gh glab"),
]);
