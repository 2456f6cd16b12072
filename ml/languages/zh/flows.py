"""How the steps of a use case refer to one another."""

import re

_STEP = r"(?:基本|主|正常)?(?:事件流|流程|流)?的?(?:步骤|第) ?(?P<number>\d+(?:[a-z]\d+)*)(?![.\d]\d|\d) ?步?"
_JUMP = rf"(?:返回|回到|转|跳转?|继续|重复)(?:到|至|入|执行)?{_STEP}"
_END = r"(?:用例|流程)(?:结束|终止)|(?:结束|终止)用例"

STARTS_AT = re.compile(rf"(?:^|[（(，,])在?{_STEP}(?:(?P<before>之?前)|中|之?后|时|处|[，,])")
JUMP = re.compile(_JUMP)
END = re.compile(_END)
ONLY_DIRECTS = re.compile(rf"\W*(?:用例|系统)?(?:{_JUMP}(?:继续)?|{_END}|结束)\W*")
HEDGED = re.compile("如果|若|除非|直到|否则|或|可以")
