"""Let threads take turns to import the heavy libraries, which are imported where they are first needed.

When two threads import parts of one library at once, Python breaks their wait for each other by handing one a
half-imported module, and both can end in an `ImportError`. So such an import stands under `with importing:`.
"""

import threading

importing = threading.RLock()
