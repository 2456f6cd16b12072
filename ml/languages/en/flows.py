"""How the steps of a use case refer to one another."""

import re

_STEP = r"(?:the )?(?:(?:main|basic|normal) (?:flow |scenario |course )?)?step #?(?P<number>\d+(?:[a-z]\d+)*)\b(?!\.\d)"
_FLOW = r"(?:the )?(?:main|basic|normal) (?:success )?(?:flow|scenario|course|path)"
_SUBJECT = r"\W*(?:then )?(?:the |this )?(?:(?:use[ -]case|flow|scenario|system) )?"
_JUMP = (
    r"\b(?:go(?:es)?|returns?|resumes?|continues?|proceeds?|jumps?|skips?|rejoins?|restarts?|repeats?|back)"
    rf"(?: back| on)?(?: (?:to |with |in )?{_FLOW},?)?(?: (?:to|at|with|from|in))? {_STEP}"
)
_END = (
    r"(?:use[ -]case|scenario|flow) (?:ends|terminates|fails|is (?:over|aborted|terminated))|end of (?:the )?use.case"
)

STARTS_AT = re.compile(rf"(?i)(?:^|[(,;] ?)(?:(?P<before>before|instead of)|at|in|after|during) {_STEP}(?! or| and)")
JUMP = re.compile(rf"(?i){_JUMP}")
END = re.compile(rf"(?i)\b(?:{_END})\b")
ONLY_DIRECTS = re.compile(rf"(?i){_SUBJECT}(?:{_JUMP}|{_END}|end)(?: \(.*\)| (?:of|in) {_FLOW})?\W*")
HEDGED = re.compile(r"(?i)\b(?:if|unless|until|otherwise|or|may|can|not|cannot)\b")
