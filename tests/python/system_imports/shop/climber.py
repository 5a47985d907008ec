from ... import above as above
