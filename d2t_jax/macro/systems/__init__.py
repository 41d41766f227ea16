"""The systems that write game reports. Each is a small module that follows `interface.System`.

These modules load no JAX, so that the workers which prepare training examples start quickly.
"""

from typing import Annotated

import pydantic

from d2t_jax.macro.systems.briefs import Briefs
from d2t_jax.macro.systems.ed_cc import EdCc
from d2t_jax.macro.systems.macro import Macro
from d2t_jax.macro.systems.ncp_cc import NcpCc
from d2t_jax.macro.systems.no_plan import NoPlan
from d2t_jax.macro.systems.record_table import RecordTable

SYSTEMS = (Macro, NoPlan, EdCc, NcpCc, RecordTable, Briefs)
# A recipe or a model folder holds one of these, and `name` tells which.
AnySystem = Annotated[
    Macro | NoPlan | EdCc | NcpCc | RecordTable | Briefs, pydantic.Field(discriminator="name")
]
