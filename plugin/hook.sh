# The agent's shell reads this before and after each tool call, in this folder. A hook that fails lets the call run, so
# this one always answers. `command -p` finds the system's tools whatever PATH holds.
payload=$(command -p cat)

# Most calls are to the agent's own tools, and are not worth the start of a runtime.
printf %s "$payload" | LC_ALL=C command -p grep -Eq '"tool(_n|N)ame": *"(mcp_|[^"]*-)'
if [ $? = 1 ]; then
  echo '{}'
elif [ -S "$TOOLVET_HOOK_SOCKET" ]; then
  printf %s "$payload" | ELECTRON_RUN_AS_NODE=1 NODE_OPTIONS= "$TOOLVET_HOOK_RUNTIME" ../dist/hook.js || command -p cat unchecked.json
else
  printf %s "$payload" | "$HOME/.toolvet/bin/toolvet" hook || command -p cat unchecked.json
fi
