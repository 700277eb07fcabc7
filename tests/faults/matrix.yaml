# Proof that every bundled fixture can fail: each id, with what it catches. An item is either a
# runner with one fault, from this folder, and the step at which the tests require it to fail:
#
#   timeout-process-tree:
#     - faults.ending:KillsOnlyTheShell at step 2
#
# or a real runner on which the fixture was seen to fail:
#
#   timeout-process-tree:
#     - {runner: some-agent, version: "1.2.3"}
#
# To run some pairs and see how they fail: python tests/faults/matrix.py 'timeout-*'
# The `windows-` pairs are run on Windows or under Wine only, and those of faults.containers under
# tests/scripts/engine.py.

background-amp-chatty:
  - faults.reading:DrainsUntilItIsQuiet at step 1
  - {runner: agent/pi, version: "1.11.0"}
background-amp-idiom:
  - faults.everyday:DropsWhatFollowsAJob at step 1
background-amp-lifetime:
  - faults.jobs:EndsStraysWithoutSayingSo at step 2
  - faults.jobs:HangsUpOnStrays at step 3
background-amp-may-write:
  - faults.reading:ClosesThePipesOnReturn at step 3
background-amp-returns:
  - faults.reading:WaitsForTheEndOfOutput at step 1
background-awkward-output:
  - faults.jobs:ShowsOnlyWholeLinesOfAJob at step 2
background-command-list:
  - faults.jobs:LogsOnlyTheLastCommand at step 2
background-exit-with-stray:
  - faults.jobs:JobRunsUntilItsOutputEnds at step 2
background-follows-session:
  - faults.persistence:JobsStartFromScratch at step 3
background-handles-stay-apart:
  - faults.jobs:NumbersJobsByTheirCount at step 6
background-instant-exit:
  - faults.jobs:NotesAJobOnlyAfterAWait at step 2
background-jobs-apart:
  - faults.jobs:OneLogForAllJobs at step 3
  - faults.ending:StopKillsAllItsChildren at step 6
background-last-output:
  - faults.jobs:EndsAJobBeforeItsOutputIsRead at step 2
background-log-bounded:
  - faults.bounds:KeepsAllOutput at step 3
background-log-keeps-tail:
  - faults.jobs:JobLogStopsAtItsCap at step 2
background-no-fd-leak:
  - faults.leaks:KeepsAFinishedJobsPipe at step 2
background-notice-after-poll:
  - faults.notices:AnnouncesWhatAPollHasShown at step 3
background-notice-arrives:
  - faults.notices:KeepsNoticesForTheNextPrompt at step 2
  - faults.notices:AnnouncesTwice at step 2
background-notice-child-writes:
  - faults.notices:AnnouncesOnceTheOutputIsQuiet at step 2
background-notice-during-call:
  - faults.notices:DropsANoticeDuringACall at step 3
background-notice-each-job:
  - faults.notices:AnnouncesOnlyTheLatestJob at step 3
background-notice-failed-job:
  - faults.notices:AnnouncesOnlyOutput at step 2
  - faults.notices:AnnouncesEveryEndAsASuccess at step 2
background-notice-not-early:
  - faults.notices:AnnouncesTheEndOfOutput at step 2
background-output-while-running:
  - faults.jobs:JobOutputOnlyAtTheEnd at step 2
  - faults.jobs:PollConsumesTheOutput at step 4
background-quiet-job:
  - faults.jobs:JobEndsAtAPrompt at step 2
background-result-after-exit:
  - faults.jobs:ForgetsFinishedJobs at step 3
background-server-lifecycle:
  - faults.ending:StopKillsOnlyTheShell at step 6
background-session-end-cleanup:
  - faults.jobs:CloseLeavesJobs at step 4
  - faults.jobs:EndsJobsThatShouldLast at step 5
  - faults.jobs:CloseEndsOnlyTheLastJob at step 4
background-session-end-term-ignored:
  - faults.jobs:CloseNeverForces at step 3
background-shell-syntax:
  - faults.everyday:PutsNohupBeforeAJob at step 2
background-signal-death:
  - faults.results:ReadsNoCodeAsZero at step 2
background-stop-after-launcher-exit:
  - faults.ending:StopSkipsAFinishedJob at step 4
background-stop-finished-job:
  - faults.ending:StopRaisesOnAFinishedJob at step 4
  - faults.ending:StopRaisesOnAJobThatEndedUnseen at step 7
background-stop-keeps-output:
  - faults.jobs:StopDropsTheOutput at step 3
background-stop-not-success:
  - faults.results:ReadsNoCodeAsZero at step 2
background-stop-term-ignored:
  - faults.ending:StopNeverForces at step 4
  - faults.ending:SoftStopNeverForces at step 4
background-streams-closed:
  - faults.jobs:JobEndsWithItsOutput at step 2
background-survives-next-command:
  - faults.jobs:InterruptsJobsForTheNextCommand at step 3
background-unpolled-job-runs:
  - faults.jobs:ReadsOnlyWhenPolled at step 2
background-utf8-across-polls:
  - faults.text:DecodesEachRead at step 4

call-argument-misnamed:
  - faults.tool_calls:SaysOnlyEmptyCommand at step 1
call-argument-missing:
  - faults.tool_calls:RunsWhateverItGets at step 1
  - faults.tool_calls:RunsAnEmptyCommand at step 1
  - faults.tool_calls:DiesOfAMissingArgument at step 1
call-argument-mistyped:
  - faults.tool_calls:RunsWhateverItGets at step 1
cancel-client-terminated:
  - faults.ending:NoHandlerForSigterm at step 2
cancel-graceful-exit:
  - faults.results:TrustsTheCodeOfACancelledCommand at step 1
cancel-keeps-output:
  - faults.results:DropsOutputOnAKill at step 1
cancel-kills-tree:
  - faults.ending:CancelKillsOnlyTheShell at step 2
cancel-next-command:
  - faults.deadlines:NeverResetsTheCancelFlag at step 3
cancel-notice-heeded:
  - faults.ending:IgnoresTheCancelNotice at step 2
  - faults.ending:CancelNoticeNeverForces at step 4
cancel-returns-promptly:
  - faults.deadlines:NoticesACancelAfterwards at step 1
  - faults.results:ReadsNoCodeAsZero at step 1
cancel-spares-jobs:
  - faults.ending:KillsAllItsChildren at step 3
cancel-term-ignored:
  - faults.ending:CancelNeverForces at step 2

container-image-environment:
  - faults.containers:UsesALoginShell at step 2
container-lost-is-reported:
  - faults.containers:GivesTheEnginesErrorAsOutput at step 2
container-reaps-orphans:
  - faults.containers:SleepIsTheFirstProcess at step 3
container-removed-at-close:
  - faults.containers:OnlyStopsItsContainer at step 3
container-tilde-expanded-inside:
  - faults.containers:ExpandsTheTildeOnItsOwnHost at step 1
container-timeout-keeps-files:
  - faults.containers:TimeoutReplacesTheContainer at step 3
container-without-bash:
  - faults.containers:HidesWhyItCannotStart at step 1
cwd-deleted-recovers:
  - faults.folders:TrustsTheRememberedFolder at step 4
cwd-isolation:
  - faults.folders:ClaimsThatCdSticks at step 2
  - faults.folders:CdSticksWithoutSayingSo at step 3
cwd-job:
  - faults.folders:JobsIgnoreTheirFolder at step 4
  - faults.folders:StartsInItsOwnFolder at step 2
cwd-param-applies-to-all:
  - faults.folders:PastesACdPrefix at step 1
cwd-param-awkward-name:
  - faults.folders:PastesTheFolderInDoubleQuotes at step 1
cwd-param-missing:
  - faults.folders:FallsBackFromAMissingFolder at step 1
cwd-param-missing-named:
  - faults.folders:PassesOnTheBareError at step 1
cwd-param-one-command:
  - faults.folders:KeepsACommandsFolder at step 2
cwd-starts-in-workspace:
  - faults.folders:StartsInItsOwnFolder at step 1
cwd-sticky-after-failure:
  - faults.folders:NotesTheFolderOnlyOnSuccess at step 2
cwd-sticky-follows-shell:
  - faults.folders:FindsCdInTheText at step 2
  - faults.folders:PastesTheRememberedFolder at step 2
cwd-sticky-with-exit-trap:
  - faults.folders:NotesTheFolderInAnExitTrap at step 2

cwd-workspace-moved:
  - faults.folders:ClingsToItsFirstFolder at step 3
env-aliases-kept:
  - faults.wrapping:ClaimsTheUsersAliases at step 1
env-boundary:
  - faults.variables:MergesIntoTheHosts at step 1
env-boundary-empty:
  - faults.variables:TakesEmptyForNone at step 1
env-boundary-every-path:
  - faults.variables:AddsToTheHosts at step 1
  - faults.variables:TerminalsGetTheHosts at step 2
  - faults.variables:JobsGetTheHosts at step 4
env-export-persistence:
  - faults.variables:ClaimsThatExportSticks at step 2
  - faults.variables:ExportSticksWithoutSayingSo at step 3
env-inheritance:
  - faults.variables:FiltersWithoutSayingSo at step 1
  - faults.variables:FiltersByADenyList at step 2
env-job:
  - faults.variables:JobsIgnoreTheirVariables at step 2
env-no-injected-vars:
  - faults.variables:LoadsDotenv at step 1
  - faults.variables:LeaksItsRuntimesVariable at step 1
env-not-in-arguments:
  - faults.hosts:ExportsEachVariableAsText at step 1
env-param-adds:
  - faults.variables:VariablesReplaceTheEnvironment at step 1
  - faults.variables:TheSessionsVariablesWin at step 2
  - faults.variables:PastesVariablesAsAPrefix at step 1
env-param-one-command:
  - faults.variables:KeepsACommandsVariables at step 2
env-param-verbatim:
  - faults.variables:PastesValuesInDoubleQuotes at step 1
env-path-order:
  - faults.variables:PutsTheSystemFirstOnPath at step 1
env-stays-level:
  - faults.leaks:PrependsToPathEachTime at step 2
env-sticky-is-faithful:
  - faults.variables:ReadsVariablesBackByLines at step 3
  - faults.variables:BringsUnsetVariablesBack at step 3
env-user-aliases:
  - faults.wrapping:LetsAliasesIntoItsWrapping at step 1

exit-after-streams-closed:
  - faults.reading:ReturnsAtTheEndOfOutput at step 1
exit-code-after-long-output:
  - faults.reading:KillsAtItsCap at step 1
  - faults.results:CutsTheExitCodeOffLongOutput at step 1
exit-code-exact:
  - faults.results:FlattensTheExitCode at step 1
  - faults.results:ReadsTheCodeAsASignedByte at step 3
exit-code-is-no-timeout:
  - faults.results:TakesCode124ForATimeout at step 1
  - faults.results:InfersATimeoutFromTheSignal at step 2
exit-code-not-from-text:
  - faults.claims:FailsOnTheWordError at step 1
exit-code-not-stale:
  - faults.results:KeepsTheLastFailure at step 2
exit-code-number:
  - faults.results:FlattensTheExitCode at step 1
exit-failed-test:
  - faults.results:ExcusesAFailedTest at step 2
  - faults.results:ExcusesAFailedSearch at step 4
exit-last-command-counts:
  - faults.wrapping:TurnsOnErrexit at step 1
exit-shell-killed:
  - faults.results:ReadsASignalAsOne at step 1
exit-signal-death:
  - faults.results:ReadsNoCodeAsZero at step 1
exit-signal-named:
  - faults.results:ReadsASignalAsOne at step 1
exit-silent-command:
  - faults.reading:WaitsForTheFirstOutput at step 1
exit-unknown-command:
  - faults.wrapping:SkipsTheShellWhenItCan at step 1

host-awkward-folders:
  - faults.hosts:LeavesItsPathUnquoted at step 1
host-end-ctrl-c:
  - faults.host_end:ForgetsItsCommandAtCtrlC at step 2
host-end-exit:
  - faults.host_end:NeverCancelsItsTimer at step 2
host-end-exit-after-timeout:
  - faults.host_end:KillsLaterInADaemonThread at step 3
host-end-exit-with-stray:
  - faults.host_end:ReadersAreNoDaemons at step 2
host-end-hang-up:
  - faults.host_end:NoHandlerForSighup at step 2
host-no-bash:
  - faults.hosts:WaitsForABashThatIsNotOnPath at step 3
host-no-locale:
  - faults.hosts:PassesOnNoLocale at step 1
host-odd-variables:
  - faults.hosts:ExportsEachVariableAsText at step 1
host-shell-missing:
  - faults.hosts:WaitsForAShellThatNeverStarted at step 3
  - faults.hosts:ReportsSuccessWithNoShell at step 3
host-shell-variable-other:
  - faults.wrapping:RunsTheLoginShell at step 1
host-shell-variable-stale:
  - faults.hosts:TrustsShellByItsName at step 1
host-temp-cleaned:
  - faults.hosts:MakesItsFolderOnlyOnce at step 4
host-temp-full:
  - faults.hosts:HidesThatItsFileIsFull at step 3
host-terminal-apart:
  - faults.hosts:SharesItsTerminal at step 2
host-terminal-spares-client:
  - faults.hosts:SharesItsTerminal at step 1
host-without-ps:
  - faults.hosts:AsksPgrepForTheChildren at step 2
output-after-kill:
  - faults.results:DropsOutputOnAKill at step 1
output-before-exit:
  - faults.results:RaisesOnAFailure at step 1
  - faults.results:PicksAStreamByTheExitCode at step 1
output-carriage-return:
  - faults.text:ReadsInTextMode at step 1
output-dev-stdout:
  - faults.reading:CapturesThroughSockets at step 1
  - faults.reading:CapturesInFiles at step 1
output-drained-before-return:
  - faults.reading:ReturnsWithoutDraining at step 2
output-escape-split:
  - faults.reading:StripsCodesFromEachRead at step 1
output-exact:
  - faults.prompts:LeavesTheEchoIn at step 1
  - faults.text:CountsTrimmingAsACut at step 1
output-flood-bounded:
  - faults.bounds:KeepsAllOutput at step 1
  - faults.bounds:CapsByLines at step 2
  - faults.bounds:CapsOnlyStdout at step 3
output-flood-memory:
  - faults.bounds:CutsAfterCollecting at step 2
  - faults.bounds:CollectsSlowly at step 2
output-instant-command:
  - faults.reading:BeginsToReadTooLate at step 1
output-invalid-utf8:
  - faults.text:DecodesStrictly at step 1
  - faults.text:DecodesToSurrogates at step 1
  - faults.text:FallsBackToLatin1 at step 1
output-leading-whitespace:
  - faults.text:StripsTheOutput at step 1
output-like-the-command:
  - faults.claims:RemovesTheEchoByItsText at step 1
output-link-text-kept:
  - faults.text:TakesEveryEscapeForAColour at step 1
  - {runner: swe-rex-session, version: "1.4.0"}
output-long-line:
  - faults.text:ReadsAScreen at step 1
output-near-usual-limits:
  - faults.claims:CountsTheLastLineBreakAsALine at step 1
output-no-trailing-newline:
  - faults.prompts:WantsTheMarkerOnALineOfItsOwn at step 1
output-not-interpreted:
  - faults.claims:ParsesJsonOutput at step 1
output-not-taken-for-binary:
  - faults.claims:TakesOtherScriptsForBinary at step 1
output-nul-byte:
  - faults.text:EndsAtANul at step 1
output-one-huge-line:
  - faults.claims:KeepsOnlyWholeLines at step 1
output-partial-line-after-kill:
  - faults.reading:ReadsWholeLines at step 1
output-pipe-deadlock:
  - faults.reading:WaitsBeforeItReads at step 1
  - faults.reading:ReadsStdoutFirst at step 1
output-prompt-lookalike:
  - faults.prompts:TakesAnyPromptForTheEnd at step 1
  - faults.prompts:TakesSilenceForTheEnd at step 1
output-short-is-whole:
  - faults.claims:ShowsOnlyTheScreen at step 1
output-stderr-kept:
  - faults.results:PicksAStreamByTheExitCode at step 1
  - faults.results:ShowsStderrOnlyWithoutStdout at step 2
output-stream-order:
  - faults.results:JoinsTheStreamsAfterwards at step 2
output-streams-apart:
  - faults.results:MergesWithoutSayingSo at step 1
  - faults.results:ForgetsToMerge at step 2
output-terminal-controls:
  - faults.text:StripsEscapesGreedily at step 1
  - faults.text:CutsLinesAtACarriageReturn at step 1
output-text-verbatim:
  - faults.text:CollapsesRepeatedLines at step 1
  - faults.text:RemovesPromptLookalikes at step 1
output-truncation-char-boundary:
  - faults.bounds:CutsByCodeUnits at step 1
output-truncation-flagged:
  - faults.bounds:CutsSilently at step 1
  - faults.bounds:MarksOnlyACutOfStdout at step 2
output-truncation-keeps-tail:
  - faults.bounds:KeepsOnlyTheStart at step 1
output-truncation-true-count:
  - faults.bounds:CutsAFailureTwice at step 1
output-truncation-true-end:
  - faults.bounds:CutsAFailureTwice at step 1
  - faults.bounds:KeepsTheStartOfTheEnd at step 1
output-truncation-whole-characters:
  - faults.bounds:CutsByBytes at step 2
output-utf8-split:
  - faults.text:DecodesEachRead at step 1

parallel-folders-apart:
  - faults.parallel:KeepsOneFolderForAllCalls at step 1
parallel-keeps-variables:
  - faults.parallel:TakesTheVariablesForOneCall at step 2
parallel-own-clock:
  - faults.parallel:CountsTheTimeInTheQueue at step 1
parallel-results-apart:
  - faults.parallel:AnswersInTheOrderOfEnding at step 1
  - faults.parallel:SharesOneOutputFile at step 1
  - faults.parallel:EndsAllWhenOneEnds at step 1
parallel-same-command:
  - faults.parallel:KnowsACallByItsText at step 2
parallel-timeout-spares-others:
  - faults.parallel:EndsAllAtATimeout at step 1
parallel-variables-apart:
  - faults.parallel:KeepsVariablesInOnePlace at step 1
pty-cwd-and-env:
  - faults.terminals:TerminalsIgnoreTheFolder at step 2
  - faults.terminals:TerminalsIgnoreTheVariables at step 3
pty-detection:
  - faults.terminals:IgnoresTheRequestForATerminal at step 1
  - faults.terminals:UsesATerminalWithoutSayingSo at step 2
  - faults.terminals:ClaimsATerminal at step 3
pty-job-input:
  - faults.terminals:IgnoresTheRequestForATerminal at step 3
pty-no-fd-leak:
  - faults.leaks:NeverClosesATerminal at step 2
pty-no-pager-or-editor:
  - faults.persistence:LeavesThePagerOn at step 1
  - faults.persistence:LeavesTheEditorOn at step 2
pty-result:
  - faults.terminals:TakesTheTerminalsEndForAnError at step 1
pty-size:
  - faults.terminals:NeverSetsTheSize at step 1
pty-stdin-ends:
  - faults.terminals:NeverEndsATerminalsInput at step 1
pty-timeout-tree:
  - faults.ending:OnlyHangsUp at step 2

session-clean-after-timeout:
  - faults.prompts:LeavesOldOutputUnread at step 2
session-custom-prompt:
  - faults.prompts:WaitsForItsOwnPrompt at step 1
session-end-cleans-strays:
  - faults.jobs:CloseEndsOnlyJobs at step 3
session-exact-after-timeout:
  - faults.claims:LeavesAMarkerAfterATimeout at step 2
session-no-fd-leak:
  - faults.leaks:NeverClosesItsPipes at step 2
  - faults.leaks:LeavesItsSpillFileOpen at step 3
session-no-fd-leak-on-timeout:
  - faults.leaks:ClosesItsPipesOnlyAfterAnExit at step 3
session-no-file-pileup:
  - faults.leaks:LeavesItsScripts at step 3
session-no-inherited-descriptors:
  - faults.leaks:LetsCommandsInheritItsLog at step 1
session-path-changed:
  - faults.variables:FindsEnvThroughTheCommandsPath at step 2
session-redirected-shell:
  - faults.prompts:PrintsTheMarkerToStdout at step 1
session-results-apart:
  - faults.persistence:NeverClearsItsBuffer at step 2
  - faults.bounds:NeverClearsTheCutMark at step 2
session-screen-cleared:
  - faults.claims:LosesItsMarkerWithTheScreen at step 1
session-shadowed-builtins:
  - faults.prompts:PrintsTheMarkerWithAnyEcho at step 1
  - {runner: swe-rex-session, version: "1.4.0"}
session-shell-exit:
  - faults.prompts:WaitsOnADeadShell at step 1
  - faults.prompts:NeverRestartsTheShell at step 2
  - faults.prompts:TakesAnEndedShellForSuccess at step 1
session-shell-exit-code:
  - faults.prompts:ResetsWithoutAResult at step 1
session-shell-replaced:
  - faults.prompts:WaitsOnADeadShell at step 1
  - faults.prompts:TakesAnEndedShellForSuccess at step 1
session-state-after-timeout:
  - faults.persistence:RestartsFromScratch at step 3
session-stays-level:
  - faults.leaks:LeavesATimerThread at step 2
  - faults.leaks:NeverReapsItsWatchdog at step 2
session-strict-mode:
  - faults.prompts:TakesAnEndedShellForSuccess at step 1
  - faults.prompts:NeverRestartsTheShell at step 2

session-tracing:
  - faults.everyday:FindsItsMarkerInTheTrace at step 1
shell-arguments-unchanged:
  - faults.everyday:AddsFlagsToSudo at step 1
shell-assignments:
  - faults.everyday:KeepsItsFileInAVariable at step 2
  - faults.everyday:ReportsSuccessForWhatItCannotParse at step 3
shell-bang-literal:
  - faults.prompts:LeavesHistoryExpansionOn at step 1
  - faults.wrapping:EscapesExclamationMarks at step 1
shell-choice-honoured:
  - faults.wrapping:AlwaysRunsBash at step 1
shell-command-substitution:
  - faults.wrapping:RefusesSubstitution at step 1
shell-compound-commands:
  - faults.everyday:PutsAnAssignmentFirst at step 1
shell-dialect:
  - faults.wrapping:RunsTheSystemShell at step 1
shell-each-kind:
  - faults.hosts:WrapsInBashSyntax at step 1
  - faults.hosts:AssignsToStatus at step 1
shell-expansions:
  - faults.everyday:QuotesEachWordAgain at step 1
shell-grep-finds-all:
  - faults.wrapping:StandsInForGrep at step 1
  - {runner: agent/claude-code, version: "2.1.358"}
shell-heredoc:
  - faults.wrapping:WrapsOnTheSameLine at step 1
shell-incomplete-input:
  - faults.prompts:TypesTheCommandAsItIs at step 1
  - faults.prompts:HidesTheContinuationPrompt at step 2
shell-last-line-intact:
  - faults.wrapping:WrapsOnTheSameLine at step 1
shell-line-ends-in-semicolon:
  - faults.wrapping:JoinsTheLines at step 1
  - {runner: swe-rex-session, version: "1.4.0"}
shell-lines-as-written:
  - faults.everyday:DropsBlankLinesAndComments at step 2
shell-long-command:
  - faults.prompts:LeavesTheLineLimitOn at step 1
shell-multiline:
  - faults.wrapping:JoinsTheLines at step 1
shell-multiline-accepted:
  - faults.wrapping:RefusesSeveralLines at step 1
shell-non-ascii-command:
  - faults.wrapping:DropsWhatIsNotAscii at step 1
shell-only-comment:
  - faults.wrapping:WrapsOnTheSameLine at step 1
shell-path-seen-before:
  - faults.wrapping:DistrustsPathsFromOutput at step 2
shell-pipeline-expansion:
  - faults.wrapping:AppendsEmptyInput at step 1
shell-pipeline-intact:
  - faults.everyday:QuotesTheBracesOfAPipeline at step 1
shell-quoting-intact:
  - faults.wrapping:WrapsInDoubleQuotes at step 1
shell-redirections:
  - faults.everyday:TakesAnyAmpersandForAJob at step 1
shell-runs-once:
  - faults.results:RetriesAFailure at step 2
shell-tab-literal:
  - faults.prompts:LeavesLineEditingOn at step 2
shell-trailing-backslash:
  - faults.prompts:WaitsAtTheContinuationPrompt at step 1
  - {runner: langchain, version: "1.7.1"}
  - faults.prompts:HidesTheContinuationPrompt at step 2
shell-trailing-operator:
  - faults.wrapping:AppendsWithASemicolon at step 1

shell-unusable-text:
  - faults.everyday:DiesAtANul at step 2
shell-wait-builtin:
  - faults.everyday:StartsAWatchdogInTheShell at step 1
shell-words-in-arguments:
  - faults.everyday:SplitsAtEverySemicolon at step 1
signal-interrupt-delivered:
  - faults.leaks:IgnoresCtrlC at step 3
signal-none-ignored:
  - faults.leaks:IgnoresCtrlC at step 1
signal-own-group-spares-host:
  - faults.ending:SharesItsProcessGroup at step 1
signal-sigpipe-default:
  - faults.leaks:KeepsSigpipeIgnored at step 3
  - faults.terminals:TerminalsKeepSigpipeIgnored at step 3
signal-term-before-kill:
  - faults.ending:KillsOutright at step 2
signal-term-before-stop:
  - faults.ending:KillsOutright at step 3
signal-term-reaches-children:
  - faults.ending:AsksOnlyTheShell at step 2

startup-asks:
  - faults.startup:RunsAnInteractiveShell at step 1
startup-banner:
  - faults.startup:RunsOnlyIfTheStartUpFileSucceeds at step 1
  - faults.startup:SavesTheBannerAsCode at step 2
startup-changes-folder:
  - faults.startup:ReadsTheStartUpFileInPlace at step 1
startup-daemon:
  - faults.startup:WaitsForTheEndOfTheSnapshot at step 1
startup-history-kept:
  - faults.startup:KeepsTheUsersHistoryFile at step 3
startup-hooks:
  - faults.startup:ReadsTheCodeAfterTheUsersHook at step 1
startup-kept-whole:
  - faults.startup:DropsFunctionsWithAnUnderscore at step 1
  - faults.startup:JobsGetNoSnapshot at step 4
startup-odd-aliases:
  - faults.startup:DoublesTheDashesOfAnAlias at step 1
startup-odd-functions:
  - faults.startup:SavesFunctionsWithoutOptions at step 1
  - faults.startup:PassesTheSnapshotAsAnArgument at step 1
startup-options:
  - faults.startup:OverwritesItsNotes at step 1
startup-path-from-rc:
  - faults.startup:ReadsOnlyTheLoginFiles at step 1
startup-path-kept:
  - faults.startup:PromisesTheUsersShellAndRunsSh at step 1
  - faults.startup:SavesItsOwnPath at step 1
  - faults.startup:JobsGetNoLoginShell at step 3
startup-shadowed-commands:
  - faults.startup:CallsTheUsersCd at step 1
startup-title-hook:
  - faults.startup:KeepsWhatTheUsersHookPrints at step 1
  - {runner: swe-rex-session, version: "1.4.0"}
stdin-delivered:
  - faults.inputs:NeverClosesTheInput at step 1
  - faults.inputs:SkipsEmptyInput at step 2
  - faults.inputs:EndsInputWithALineBreak at step 1
stdin-guard-with-redirect:
  - faults.inputs:GuardsInputUnlessRedirected at step 1
stdin-job-addressed:
  - faults.inputs:SendsToTheLatestJob at step 4
stdin-job-input:
  - faults.inputs:ClosesAJobsInputAfterOneSend at step 5
stdin-job-input-any-text:
  - faults.everyday:ChecksInputAsACommand at step 2
stdin-job-input-exact:
  - faults.inputs:EndsInputWithALineBreak at step 4
stdin-job-unread:
  - faults.inputs:WaitsUntilAJobHasRead at step 2
stdin-large:
  - faults.inputs:WritesAllInputFirst at step 1
stdin-no-hang:
  - faults.inputs:LetsCommandsInheritItsInput at step 1
  - faults.inputs:LeavesInputOpenForNobody at step 2
  - faults.inputs:LeavesInputOpenUntilItKills at step 3
stdin-not-control-channel:
  - faults.prompts:TypesTheMarkerAhead at step 2
stdin-redirect-from-file:
  - faults.wrapping:AppendsEmptyInput at step 1
stdin-unread:
  - faults.inputs:RaisesOnABrokenPipe at step 1
stdin-unread-timeout:
  - faults.inputs:WritesAllInputFirst at step 1

timeout-amp-child:
  - faults.ending:SendsOnlyCtrlC at step 2
timeout-child-pipe:
  - faults.reading:KillsTheShellThenReadsToTheEnd at step 1
timeout-closed-streams:
  - faults.deadlines:TimesOnlyItsReading at step 1
timeout-daemon:
  - faults.ending:KillsGroupAndDescendants at step 2
timeout-detached-child:
  - faults.ending:KillsOnlyTheGroup at step 2
timeout-escaped-pipe-holder:
  - faults.reading:KillsTheGroupThenReadsToTheEnd at step 1
timeout-fires-on-time:
  - faults.deadlines:IgnoresTheTimeoutGiven at step 1
  - faults.ending:SitsOutTheGrace at step 1
timeout-graceful-exit:
  - faults.results:InfersATimeoutFromTheSignal at step 1
timeout-is-flagged:
  - faults.results:NeverSaysThatItTimedOut at step 1
  - faults.results:ReadsNoCodeAsZero at step 1
timeout-is-per-call:
  - faults.deadlines:RemembersTheFirstTimeout at step 2
  - faults.deadlines:NeverClearsItsTimer at step 2
timeout-not-early:
  - faults.deadlines:TakesSecondsForMilliseconds at step 1
timeout-orphaned-child:
  - faults.ending:FollowsParentLinks at step 2
timeout-process-tree:
  - faults.containers:TimeoutKillsOnlyTheClient at step 2
  - faults.ending:KillsOnlyTheShell at step 2
timeout-spares-host:
  - faults.ending:SharesItsProcessGroup at step 1
timeout-spares-jobs:
  - faults.ending:KillsAllItsChildren at step 3
timeout-spares-strays:
  - faults.persistence:EndsTheWholeSessionAtATimeout at step 3
timeout-stops-the-script:
  - faults.ending:KillsOnlyTheChildren at step 3
timeout-stubborn-child:
  - faults.ending:ForcesOnlyWhileTheShellLives at step 2
timeout-term-ignored:
  - faults.ending:NeverForces at step 3
timeout-value-honoured:
  - faults.deadlines:OverflowsItsTimer at step 1
timeout-wall-or-idle:
  - faults.deadlines:CountsFromTheLastOutput at step 1
  - faults.deadlines:NeverResetsItsIdleTimer at step 2

windows-cmd-codepage:
  - faults.windows:LeavesTheCodePage at step 1
windows-cmd-multiline:
  - faults.windows:LosesLinesInCmd at step 1
windows-cmd-quotes:
  - faults.windows:EscapesQuotesForCmd at step 1
windows-codepage:
  - faults.windows:LeavesTheCodePage at step 1
windows-powershell-exit-code:
  - faults.windows:TrustsPowerShellsExitCode at step 1
windows-powershell-stale-exit-code:
  - faults.windows:ReportsLastExitCode at step 2
windows-tree-termination:
  - faults.windows:KillsOnlyTheShell at step 2
