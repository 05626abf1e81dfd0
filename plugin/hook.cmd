@echo off
rem The agent runs this before and after each tool call. A hook that fails lets the call run, so this one always answers.
setlocal
if defined TOOLVET_HOOK_SOCKET goto editor
if exist "%USERPROFILE%\.toolvet\bin\toolvet.cmd" goto launcher
"%SystemRoot%\System32\findstr.exe" mcp_ >nul && goto unchecked
echo {}
exit /b 0

:editor
set ELECTRON_RUN_AS_NODE=1
set NODE_OPTIONS=
"%TOOLVET_HOOK_RUNTIME%" "%~dp0..\dist\hook.js" && exit /b 0
goto unchecked

:launcher
call "%USERPROFILE%\.toolvet\bin\toolvet.cmd" hook && exit /b 0

:unchecked
type "%~dp0unchecked.json"
exit /b 0
