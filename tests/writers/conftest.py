import pytest
from support import labelled

from req2uml.commands.analyze import arrange
from req2uml.options import Options

HARBOUR = """\
# Harbour
## Berths
input | As a [shipping agent|A], I want to [request|EI] or [cancel|EI] a [berth|O].
transformation | [Approving|EI includes2] a [berth plan|O1] always involves [checking|EQ] the [tide table|O2].
output deadline | The [pilot|A O] shall be [alerted|EO] [within|T] [two minutes|B] of a late arrival.
input | [Shipping agents|A0] must not moor at the fuel quay.
## Invoices
output | As a [clerk|A], I want to [print|EO] an [invoice|O], so that the café can pay.
output | As a [shipping agent|A], I want to [print|EO] my [invoices|O].
transformation | As a [clerk|A], I want to [void|EI] a [credit note|O].
quality | The pages shall use the colours of the port.
"""


@pytest.fixture(scope="session")
def harbour_input():
    return labelled(HARBOUR, sections=True)


@pytest.fixture(scope="session")
def harbour(harbour_input):
    return arrange(*harbour_input, Options(name="Harbour"))
