export const HELP = `Usage: bridle [PROMPT] [options]     work with the agent in this terminal
       bridle -p PROMPT [options]    do one task; piped input is added to it
       bridle threads [--json]       list this project's threads
       bridle export ID              print a thread's timeline as an HTML page
       bridle trust [--revoke]       let this project's settings take effect
       bridle login NAME             sign in to an MCP server
       bridle eval FILE [options]    run a file's cases, and report the results
       bridle acp [options]          serve an editor over the Agent Client Protocol

Options:
  -p, --prompt PROMPT    the answer goes to stdout, and progress to stderr
  -m, --model MODEL      PROVIDER/ID, where PROVIDER is anthropic, openai,
                         google, gateway or openai-compatible
      --base-url URL     where that provider's API is
      --reasoning LEVEL  none, minimal, low, medium, high, xhigh, max or default
      --image FILE       send an image with the prompt (repeatable)
      --autonomy LEVEL   plan only reads, ask (default) asks first, act does not
      --mode NAME        a role: reviewer, planner, researcher or your own
      --check COMMAND    must pass before the task counts as done (repeatable)
      --protect GLOB     files the task must not change to pass (repeatable)
      --judge MODEL      another model, which must accept the work too
  -c, --continue         go on with this project's last thread
      --resume ID        go on with that thread
      --approve ID       allow a call that waits, and go on (repeatable)
      --deny ID          refuse one, and go on (repeatable)
      --reason TEXT      tell the model why, with --deny
      --json             print events as JSON Lines, ending with the result
      --stdin            wait for piped input, however slow it is
      --cwd DIR          the folder to work in (default: the current one)
      --sandbox SETTING  auto (default), required or off
      --max-steps N      stop a task after N model calls (default: 500)
      --max-cost USD     stop a task once it has cost this much at list price
      --trust            trust this project's settings for this run only
  -h, --help             show this help
      --version          show the version

Exit codes: 0 completed, 1 failure, 2 wrong usage, 3 unverified,
            4 waiting for an approval, 5 a limit, 130 aborted

Example:
  bridle -p "fix the build" --autonomy act --check "npm test" && git commit -a`;
