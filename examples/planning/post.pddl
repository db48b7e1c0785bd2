; The letter must go to the vault. The way through the yard has more doors, but is shorter.
(define (problem post)
  (:domain courier)
  (:objects hall yard office vault - room  letter - parcel  brass - key)
  (:init
    (at hall) (lies letter office) (lies brass hall) (opens brass vault) (locked vault)
    (door hall office) (= (distance hall office) 9)
    (door hall yard) (= (distance hall yard) 2)
    (door yard office) (= (distance yard office) 3)
    (door office vault) (= (distance office vault) 1))
  (:goal (lies letter vault))
  (:metric minimize (total-cost)))
