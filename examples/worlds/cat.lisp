;;; A small world to start from: a cat, a nap, and a fish two rooms away.

;; The places, and the roads between them: (name point distance point).
(def-roadmap '(sofa hall kitchen)
             '((rug sofa 1 hall) (tiles hall 1 kitchen)))

;; Types. Everything of a type has its properties.
(def-object 'cat '(is_animate))
(def-object 'fish '(is_edible))

;; Entities: name, type, place, time, possessions, facts, attitudes.
;; AG is the agent. It believes the facts listed here, and whatever it can see.
(place-object 'AG 'cat 'sofa 0 nil
  '((is_hungry_to_degree AG 4) (is_at herring kitchen) (fish herring))
  nil)
(place-object 'herring 'fish 'kitchen 0 nil nil nil)

;; An operator comes in two parts. MAKE-OP is what AG expects, and what that is worth to it.
(setq go
  (make-op :name 'go :pars '(?from ?to)
    :preconds '((is_at AG ?from) (is_on ?from ?road) (is_on ?to ?road))
    :effects '((not (is_at AG ?from)) (is_at AG ?to))
    :time-required 1
    :value -1))

;; MAKE-OP.ACTUAL is what really happens, a tick at a time, until a stop condition holds.
(setq go.actual
  (make-op.actual :name 'go.actual :pars '(?from ?to)
    :startconds '((is_at AG ?from))
    :stopconds '((is_at AG ?to))
    :deletes '((is_at AG ?from))
    :adds '((is_at AG ?to))))

;; Arithmetic in an operator is worked out: the hungrier the cat, the better the meal.
(setq eat
  (make-op :name 'eat :pars '(?food ?hunger)
    :preconds '((is_at AG ?place) (is_at ?food ?place) (is_edible ?food)
                (is_hungry_to_degree AG ?hunger) (> ?hunger 0))
    :effects '((not (is_hungry_to_degree AG ?hunger)) (is_hungry_to_degree AG 0))
    :time-required '?hunger
    :value '(* 2 ?hunger)))

;; Eating takes a tick for each degree of hunger. A variable that nothing binds matches anything.
(setq eat.actual
  (make-op.actual :name 'eat.actual :pars '(?food ?hunger)
    :startconds '((is_edible ?food))
    :stopconds '((is_hungry_to_degree AG 0))
    :deletes '((is_hungry_to_degree AG ?any))
    :adds '((is_hungry_to_degree AG (- ?hunger (elapsed_time?))))))

;; A nap changes nothing, so it ends after one tick.
(setq nap (make-op :name 'nap :preconds '((is_at AG sofa)) :value 1))
(setq nap.actual (make-op.actual :name 'nap.actual))

;; One (width . operators) for each step that AG looks ahead.
(setq *operators* '(go eat nap))
(setq *search-beam* (list (cons 3 *operators*) (cons 3 *operators*) (cons 3 *operators*)))

;; How things look in the studio and with --watch.
(defparameter *looks*
  '((cat :icon "🐈") (fish :icon "🐟") (sofa :x 0 :y 0) (hall :x 1 :y 0) (kitchen :x 2 :y 0)))

;; How the facts and actions read in English.
(defparameter *readings*
  '(((eat ?food ?_hunger) "to eat ?food")))
