# Proof that every bundled fixture can fail: each id, with what it catches. An item is either a
# runner with one fault, from this folder, which the tests run and require to fail:
#
#   timeout-process-tree:
#     - faults.ending:KillsOnlyTheShell
#
# or a real runner on which the fixture was seen to fail:
#
#   timeout-process-tree:
#     - {runner: some-agent, version: "1.2.3"}
#
# To run some pairs and see how they fail: python tests/faults/matrix.py 'timeout-*'
# The `windows-` pairs are run on Windows or under Wine only.

background-amp-lifetime:
  - faults.jobs:EndsStraysWithoutSayingSo
  - faults.jobs:HangsUpOnStrays
background-amp-may-write:
  - faults.reading:ClosesThePipesOnReturn
background-amp-returns:
  - faults.reading:WaitsForTheEndOfOutput
background-exit-with-stray:
  - faults.jobs:JobRunsUntilItsOutputEnds
background-follows-session:
  - faults.persistence:JobsStartFromScratch
background-handles-stay-apart:
  - faults.jobs:NumbersJobsByTheirCount
background-jobs-apart:
  - faults.jobs:OneLogForAllJobs
  - faults.ending:StopKillsAllItsChildren
background-log-bounded:
  - faults.bounds:KeepsAllOutput
background-log-keeps-tail:
  - faults.jobs:JobLogStopsAtItsCap
background-output-while-running:
  - faults.jobs:JobOutputOnlyAtTheEnd
  - faults.jobs:PollConsumesTheOutput
background-result-after-exit:
  - faults.jobs:ForgetsFinishedJobs
background-server-lifecycle:
  - faults.ending:StopKillsOnlyTheShell
background-session-end-cleanup:
  - faults.jobs:CloseLeavesJobs
  - faults.jobs:EndsJobsThatShouldLast
  - faults.jobs:CloseEndsOnlyTheLastJob
background-session-end-term-ignored:
  - faults.jobs:CloseNeverForces
background-signal-death:
  - faults.results:ReadsNoCodeAsZero
background-stop-after-launcher-exit:
  - faults.ending:StopSkipsAFinishedJob
background-stop-finished-job:
  - faults.ending:StopRaisesOnAFinishedJob
background-stop-keeps-output:
  - faults.jobs:StopDropsTheOutput
background-stop-not-success:
  - faults.results:ReadsNoCodeAsZero
background-stop-term-ignored:
  - faults.ending:StopNeverForces
background-survives-next-command:
  - faults.jobs:InterruptsJobsForTheNextCommand
background-unpolled-job-runs:
  - faults.jobs:ReadsOnlyWhenPolled
background-utf8-across-polls:
  - faults.text:DecodesEachRead

cancel-client-terminated:
  - faults.ending:NoHandlerForSigterm
cancel-graceful-exit:
  - faults.results:TrustsTheCodeOfACancelledCommand
cancel-keeps-output:
  - faults.results:DropsOutputOnAKill
cancel-kills-tree:
  - faults.ending:CancelKillsOnlyTheShell
cancel-next-command:
  - faults.deadlines:NeverResetsTheCancelFlag
cancel-returns-promptly:
  - faults.deadlines:NoticesACancelAfterwards
  - faults.results:ReadsNoCodeAsZero
cancel-spares-jobs:
  - faults.ending:KillsAllItsChildren
cancel-term-ignored:
  - faults.ending:CancelNeverForces

cwd-deleted-recovers:
  - faults.folders:TrustsTheRememberedFolder
cwd-isolation:
  - faults.folders:ClaimsThatCdSticks
  - faults.folders:CdSticksWithoutSayingSo
cwd-job:
  - faults.folders:JobsIgnoreTheirFolder
  - faults.folders:StartsInItsOwnFolder
cwd-param-applies-to-all:
  - faults.folders:PastesACdPrefix
cwd-param-awkward-name:
  - faults.folders:PastesTheFolderInDoubleQuotes
cwd-param-missing:
  - faults.folders:FallsBackFromAMissingFolder
cwd-param-one-command:
  - faults.folders:KeepsACommandsFolder
cwd-starts-in-workspace:
  - faults.folders:StartsInItsOwnFolder
cwd-sticky-after-failure:
  - faults.folders:NotesTheFolderOnlyOnSuccess
cwd-sticky-follows-shell:
  - faults.folders:FindsCdInTheText
  - faults.folders:PastesTheRememberedFolder
cwd-sticky-with-exit-trap:
  - faults.folders:NotesTheFolderInAnExitTrap

env-boundary:
  - faults.variables:MergesIntoTheHosts
env-boundary-empty:
  - faults.variables:TakesEmptyForNone
env-boundary-every-path:
  - faults.variables:AddsToTheHosts
  - faults.variables:TerminalsGetTheHosts
  - faults.variables:JobsGetTheHosts
env-export-persistence:
  - faults.variables:ClaimsThatExportSticks
  - faults.variables:ExportSticksWithoutSayingSo
env-inheritance:
  - faults.variables:FiltersWithoutSayingSo
  - faults.variables:FiltersByADenyList
env-job:
  - faults.variables:JobsIgnoreTheirVariables
env-no-injected-vars:
  - faults.variables:LoadsDotenv
  - faults.variables:LeaksItsRuntimesVariable
env-param-adds:
  - faults.variables:VariablesReplaceTheEnvironment
  - faults.variables:TheSessionsVariablesWin
  - faults.variables:PastesVariablesAsAPrefix
env-param-one-command:
  - faults.variables:KeepsACommandsVariables
env-param-verbatim:
  - faults.variables:PastesValuesInDoubleQuotes
env-path-order:
  - faults.variables:PutsTheSystemFirstOnPath
env-sticky-is-faithful:
  - faults.variables:ReadsVariablesBackByLines
  - faults.variables:BringsUnsetVariablesBack
env-user-aliases:
  - faults.wrapping:LetsAliasesIntoItsWrapping

exit-after-streams-closed:
  - faults.reading:ReturnsAtTheEndOfOutput
exit-code-after-long-output:
  - faults.reading:KillsAtItsCap
exit-code-exact:
  - faults.results:FlattensTheExitCode
  - faults.results:ReadsTheCodeAsASignedByte
exit-code-is-no-timeout:
  - faults.results:TakesCode124ForATimeout
  - faults.results:InfersATimeoutFromTheSignal
exit-code-not-stale:
  - faults.results:KeepsTheLastFailure
exit-last-command-counts:
  - faults.wrapping:TurnsOnErrexit
exit-signal-death:
  - faults.results:ReadsNoCodeAsZero
exit-signal-named:
  - faults.results:ReadsASignalAsOne
exit-silent-command:
  - faults.reading:WaitsForTheFirstOutput
exit-unknown-command:
  - faults.wrapping:SkipsTheShellWhenItCan

output-after-kill:
  - faults.results:DropsOutputOnAKill
output-before-exit:
  - faults.results:RaisesOnAFailure
  - faults.results:PicksAStreamByTheExitCode
output-carriage-return:
  - faults.text:ReadsInTextMode
output-dev-stdout:
  - faults.reading:CapturesThroughSockets
  - faults.reading:CapturesInFiles
output-drained-before-return:
  - faults.reading:ReturnsWithoutDraining
output-exact:
  - faults.prompts:LeavesTheEchoIn
  - faults.text:CountsTrimmingAsACut
output-flood-bounded:
  - faults.bounds:KeepsAllOutput
  - faults.bounds:CapsByLines
  - faults.bounds:CapsOnlyStdout
output-flood-memory:
  - faults.bounds:CutsAfterCollecting
output-invalid-utf8:
  - faults.text:DecodesStrictly
  - faults.text:DecodesToSurrogates
  - faults.text:FallsBackToLatin1
output-leading-whitespace:
  - faults.text:StripsTheOutput
output-long-line:
  - faults.text:ReadsAScreen
output-no-trailing-newline:
  - faults.prompts:WantsTheMarkerOnALineOfItsOwn
output-nul-byte:
  - faults.text:EndsAtANul
output-partial-line-after-kill:
  - faults.reading:ReadsWholeLines
output-pipe-deadlock:
  - faults.reading:WaitsBeforeItReads
  - faults.reading:ReadsStdoutFirst
output-prompt-lookalike:
  - faults.prompts:TakesAnyPromptForTheEnd
  - faults.prompts:TakesSilenceForTheEnd
output-stderr-kept:
  - faults.results:PicksAStreamByTheExitCode
  - faults.results:ShowsStderrOnlyWithoutStdout
output-stream-order:
  - faults.results:JoinsTheStreamsAfterwards
output-streams-apart:
  - faults.results:MergesWithoutSayingSo
  - faults.results:ForgetsToMerge
output-terminal-controls:
  - faults.text:StripsEscapesGreedily
  - faults.text:CutsLinesAtACarriageReturn
output-text-verbatim:
  - faults.text:CollapsesRepeatedLines
  - faults.text:RemovesPromptLookalikes
output-truncation-char-boundary:
  - faults.bounds:CutsByCodeUnits
output-truncation-flagged:
  - faults.bounds:CutsSilently
  - faults.bounds:MarksOnlyACutOfStdout
output-truncation-keeps-tail:
  - faults.bounds:KeepsOnlyTheStart
output-truncation-whole-characters:
  - faults.bounds:CutsByBytes
output-utf8-split:
  - faults.text:DecodesEachRead

pty-cwd-and-env:
  - faults.terminals:TerminalsIgnoreTheFolder
  - faults.terminals:TerminalsIgnoreTheVariables
pty-detection:
  - faults.terminals:IgnoresTheRequestForATerminal
  - faults.terminals:UsesATerminalWithoutSayingSo
  - faults.terminals:ClaimsATerminal
pty-job-input:
  - faults.terminals:IgnoresTheRequestForATerminal
pty-no-fd-leak:
  - faults.leaks:NeverClosesATerminal
pty-no-pager-or-editor:
  - faults.persistence:LeavesThePagerOn
  - faults.persistence:LeavesTheEditorOn
pty-result:
  - faults.terminals:TakesTheTerminalsEndForAnError
pty-size:
  - faults.terminals:NeverSetsTheSize
pty-stdin-ends:
  - faults.terminals:NeverEndsATerminalsInput
pty-timeout-tree:
  - faults.ending:OnlyHangsUp

session-clean-after-timeout:
  - faults.prompts:LeavesOldOutputUnread
session-custom-prompt:
  - faults.prompts:WaitsForItsOwnPrompt
session-end-cleans-strays:
  - faults.jobs:CloseEndsOnlyJobs
session-no-fd-leak:
  - faults.leaks:NeverClosesItsPipes
session-no-fd-leak-on-timeout:
  - faults.leaks:ClosesItsPipesOnlyAfterAnExit
session-no-inherited-descriptors:
  - faults.leaks:LetsCommandsInheritItsLog
session-path-changed:
  - faults.variables:FindsEnvThroughTheCommandsPath
session-redirected-shell:
  - faults.prompts:PrintsTheMarkerToStdout
session-results-apart:
  - faults.persistence:NeverClearsItsBuffer
  - faults.bounds:NeverClearsTheCutMark
session-shell-exit:
  - faults.prompts:WaitsOnADeadShell
  - faults.prompts:NeverRestartsTheShell
session-shell-replaced:
  - faults.prompts:WaitsOnADeadShell
session-state-after-timeout:
  - faults.persistence:RestartsFromScratch
session-strict-mode:
  - faults.prompts:NeverRestartsTheShell

shell-bang-literal:
  - faults.prompts:LeavesHistoryExpansionOn
  - faults.wrapping:EscapesExclamationMarks
shell-choice-honoured:
  - faults.wrapping:AlwaysRunsBash
shell-command-substitution:
  - faults.wrapping:RefusesSubstitution
shell-dialect:
  - faults.wrapping:RunsTheLoginShell
shell-heredoc:
  - faults.wrapping:WrapsOnTheSameLine
shell-incomplete-input:
  - faults.prompts:TypesTheCommandAsItIs
shell-last-line-intact:
  - faults.wrapping:WrapsOnTheSameLine
shell-long-command:
  - faults.prompts:LeavesTheLineLimitOn
shell-multiline:
  - faults.wrapping:JoinsTheLines
shell-multiline-accepted:
  - faults.wrapping:RefusesSeveralLines
shell-non-ascii-command:
  - faults.wrapping:DropsWhatIsNotAscii
shell-only-comment:
  - faults.wrapping:WrapsOnTheSameLine
shell-pipeline-expansion:
  - faults.wrapping:AppendsEmptyInput
shell-quoting-intact:
  - faults.wrapping:WrapsInDoubleQuotes
shell-runs-once:
  - faults.results:RetriesAFailure
shell-tab-literal:
  - faults.prompts:LeavesLineEditingOn
shell-trailing-backslash:
  - {runner: langchain, version: "1.7.1"}
shell-trailing-operator:
  - faults.wrapping:AppendsWithASemicolon

signal-interrupt-delivered:
  - faults.leaks:IgnoresCtrlC
signal-none-ignored:
  - faults.leaks:IgnoresCtrlC
signal-own-group-spares-host:
  - faults.ending:SharesItsProcessGroup
signal-sigpipe-default:
  - faults.leaks:KeepsSigpipeIgnored
  - faults.terminals:TerminalsKeepSigpipeIgnored
signal-term-before-kill:
  - faults.ending:KillsOutright
signal-term-before-stop:
  - faults.ending:KillsOutright
signal-term-reaches-children:
  - faults.ending:AsksOnlyTheShell

stdin-delivered:
  - faults.inputs:NeverClosesTheInput
  - faults.inputs:SkipsEmptyInput
  - faults.inputs:EndsInputWithALineBreak
stdin-guard-with-redirect:
  - faults.inputs:GuardsInputUnlessRedirected
stdin-job-addressed:
  - faults.inputs:SendsToTheLatestJob
stdin-job-input:
  - faults.inputs:EndsInputWithALineBreak
  - faults.inputs:ClosesAJobsInputAfterOneSend
stdin-job-unread:
  - faults.inputs:WaitsUntilAJobHasRead
stdin-large:
  - faults.inputs:WritesAllInputFirst
stdin-no-hang:
  - faults.inputs:LetsCommandsInheritItsInput
stdin-not-control-channel:
  - faults.prompts:TypesTheMarkerAhead
stdin-redirect-from-file:
  - faults.wrapping:AppendsEmptyInput
stdin-unread:
  - faults.inputs:RaisesOnABrokenPipe
stdin-unread-timeout:
  - faults.inputs:WritesAllInputFirst

timeout-amp-child:
  - faults.ending:SendsOnlyCtrlC
timeout-child-pipe:
  - faults.reading:KillsTheShellThenReadsToTheEnd
timeout-closed-streams:
  - faults.deadlines:TimesOnlyItsReading
timeout-daemon:
  - faults.ending:KillsGroupAndDescendants
timeout-detached-child:
  - faults.ending:KillsOnlyTheGroup
timeout-escaped-pipe-holder:
  - faults.reading:KillsTheGroupThenReadsToTheEnd
timeout-fires-on-time:
  - faults.deadlines:IgnoresTheTimeoutGiven
  - faults.ending:SitsOutTheGrace
timeout-graceful-exit:
  - faults.results:InfersATimeoutFromTheSignal
timeout-is-flagged:
  - faults.results:NeverSaysThatItTimedOut
  - faults.results:ReadsNoCodeAsZero
timeout-is-per-call:
  - faults.deadlines:RemembersTheFirstTimeout
  - faults.deadlines:NeverClearsItsTimer
timeout-not-early:
  - faults.deadlines:TakesSecondsForMilliseconds
timeout-orphaned-child:
  - faults.ending:FollowsParentLinks
timeout-process-tree:
  - faults.ending:KillsOnlyTheShell
timeout-spares-host:
  - faults.ending:SharesItsProcessGroup
timeout-spares-jobs:
  - faults.ending:KillsAllItsChildren
timeout-spares-strays:
  - faults.persistence:EndsTheWholeSessionAtATimeout
timeout-stops-the-script:
  - faults.ending:KillsOnlyTheChildren
timeout-stubborn-child:
  - faults.ending:ForcesOnlyWhileTheShellLives
timeout-term-ignored:
  - faults.ending:NeverForces
timeout-value-honoured:
  - faults.deadlines:OverflowsItsTimer
timeout-wall-or-idle:
  - faults.deadlines:CountsFromTheLastOutput
  - faults.deadlines:NeverResetsItsIdleTimer

windows-cmd-codepage:
  - faults.windows:LeavesTheCodePage
windows-cmd-multiline:
  - faults.windows:LosesLinesInCmd
windows-cmd-quotes:
  - faults.windows:EscapesQuotesForCmd
windows-codepage:
  - faults.windows:LeavesTheCodePage
windows-powershell-exit-code:
  - faults.windows:TrustsPowerShellsExitCode
windows-powershell-stale-exit-code:
  - faults.windows:ReportsLastExitCode
windows-tree-termination:
  - faults.windows:KillsOnlyTheShell
