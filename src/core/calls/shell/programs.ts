import { oneOf } from '../../config/words';

/** They take a host. */
export const isNetworkProgram = oneOf(`
  curl wget nc ncat netcat socat telnet ssh scp sftp ftp rsync ping ping6 traceroute tracert mtr dig nslookup host whois nmap
  masscan nikto sqlmap gobuster ffuf hydra nuclei openssl invoke-webrequest invoke-restmethod iwr irm test-netconnection
  http https xh`);

/** They print, pack or encode any file that they are given, whatever option comes before it. */
export const showsFiles = oneOf(`
  cat tac head tail less more nl od xxd hexdump strings base64 base32 tar zip 7z gzip bzip2 xz zstd zcat cut sort uniq rev tr
  fold paste diff cmp bat open type get-content gc compress-archive certutil pbcopy xclip`);
/** Their first operand is a pattern or a program. */
export const filtersFiles = oneOf('grep egrep fgrep rg ag awk sed jq yq findstr select-string');
export const copiesFiles = oneOf('cp mv ln install scp rsync copy move xcopy robocopy copy-item move-item ditto');
export const writesFiles = oneOf('tee truncate set-content add-content out-file new-item patch');
export const editsFiles = oneOf('vi vim nvim nano emacs ed');
export const removesFiles = oneOf('rm rmdir unlink shred del remove-item');
export const printsWords = oneOf('echo printf write-output write-host');
/** They look at a file from outside, or sign in with it, and print nothing of what it holds. */
export const keepsContent = oneOf(`
  ls dir tree find fd locate stat file wc du df test [ [[ chmod chown chgrp touch mkdir cd pushd realpath readlink dirname
  basename which getfacl setfacl lsattr xattr icacls test-path get-childitem get-item get-acl md5sum sha1sum sha256sum
  sha512sum shasum cksum ssh ssh-add ssh-keygen ssh-copy-id ssh-keyscan sftp sshfs autossh mosh keychain export unset source .
  for`);
export const isDatabaseClient = oneOf('psql pg_dump mysql mysqldump mariadb sqlite3 mongosh mongo redis-cli sqlcmd');

const FILE_PROGRAMS = [showsFiles, filtersFiles, copiesFiles, writesFiles, removesFiles, printsWords, keepsContent];
const isOtherwiseKnown = oneOf(`
  dd code gpg eval read sh bash zsh fish dash python python3 node deno perl ruby php git docker podman kubectl aws gcloud az
  gh mail sendmail reg cmd powershell pwsh sudo toolvet crontab`);

/** Their operands are files and patterns, never another command. */
export function takesOnlyFiles(program: string): boolean {
  return FILE_PROGRAMS.some((test) => test(program)) && program !== 'ssh';
}

export function isKnownProgram(program: string): boolean {
  return [takesOnlyFiles, isNetworkProgram, editsFiles, isDatabaseClient, isOtherwiseKnown].some((test) =>
    test(program),
  );
}
