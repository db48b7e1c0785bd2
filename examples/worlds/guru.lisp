;;; The world described in section 3.1 of the Gridworld manual, by Daphne Liu and Lenhart Schubert.
;;;
;;;     grove ---- path1 (3) ---- home ---- path2 (2) ---- plaza
;;;     guru                  AG, pizza, piano             juice
;;;
;;; AG is hungry and thirsty. It knows where the juice is, but not whether it is safe to drink.
;;; It does know that the guru knows. Rain comes and goes, and a fire closes both roads.

(def-roadmap '(home grove plaza)
             '((path1 home 3 grove) (path2 home 2 plaza)))

(def-object 'robot '(is_animate can_talk))
(def-object 'sage '(is_animate can_talk))
(def-object 'meal '(is_inanimate is_edible))
(def-object 'beverage '(is_inanimate is_potable))
(def-object 'instrument '(is_inanimate is_playable))

(place-object 'AG 'robot 'home 0 nil
  '((is_hungry_to_degree AG 4) (is_thirsty_to_degree AG 2) (is_tired_to_degree AG 0)
    (is_at juice plaza) (is_at guru grove) (can_talk guru))
  '((knows AG (that (knows guru (whether (is_potable juice)))))))
(place-object 'guru 'sage 'grove 0 nil
  '((likes guru piano))
  '((knows guru (whether (is_potable juice)))))
(place-object 'pizza 'meal 'home 0 nil nil nil)
(place-object 'piano 'instrument 'home 0 nil nil nil)
(place-object 'juice 'beverage 'plaza 0 nil nil nil)

;;; Walking tires AG by half a unit for each unit of road, and is a pleasure only while it is fresh.

(setq walk
  (make-op :name 'walk :pars '(?from ?to ?road ?fatigue)
    :preconds '((is_at AG ?from) (is_on ?from ?road) (is_on ?to ?road) (point ?to)
                (navigable ?road) (is_tired_to_degree AG ?fatigue))
    :effects '((not (is_at AG ?from)) (is_at AG ?to)
               (not (is_tired_to_degree AG ?fatigue))
               (is_tired_to_degree AG (+ ?fatigue (/ (distance_from+to+on? ?from ?to ?road) 2))))
    :time-required '(distance_from+to+on? ?from ?to ?road)
    :value '(- 3 ?fatigue)))

(defun position_reached? (from to road)
  (the_pt+units_from+towards+on_road? (elapsed_time?) from to road))

(setq walk.actual
  (make-op.actual :name 'walk.actual :pars '(?from ?to ?road ?fatigue)
    :startconds '((is_at AG ?from) (navigable ?road))
    :stopconds '((is_at AG ?to) (not (navigable ?road)))
    :deletes '((is_at AG ?anywhere) (is_tired_to_degree AG ?any))
    :adds '((is_at AG (position_reached? ?from ?to ?road))
            (is_on (position_reached? ?from ?to ?road) ?road)
            (is_tired_to_degree AG (+ ?fatigue (/ (elapsed_time?) 2))))))

;;; Bodily needs.

(setq eat
  (make-op :name 'eat :pars '(?hunger ?food ?place)
    :preconds '((is_at AG ?place) (is_at ?food ?place) (is_edible ?food)
                (is_hungry_to_degree AG ?hunger) (>= ?hunger 2) (not (there_is_a_fire)))
    :effects '((not (is_hungry_to_degree AG ?hunger)) (is_hungry_to_degree AG 0))
    :time-required 1
    :value '(* 2 ?hunger)))

(setq eat.actual
  (make-op.actual :name 'eat.actual :pars '(?hunger ?food ?place)
    :startconds '((is_at ?food ?place) (is_edible ?food))
    :stopconds '((is_hungry_to_degree AG 0))
    :deletes '((is_hungry_to_degree AG ?any))
    :adds '((is_hungry_to_degree AG 0))))

(setq drink
  (make-op :name 'drink :pars '(?thirst ?drink ?place)
    :preconds '((is_at AG ?place) (is_at ?drink ?place) (is_potable ?drink)
                (is_thirsty_to_degree AG ?thirst) (> ?thirst 0) (not (there_is_a_fire)))
    :effects '((not (is_thirsty_to_degree AG ?thirst)) (is_thirsty_to_degree AG 0))
    :time-required 1
    :value '(* 2 ?thirst)))

(setq drink.actual
  (make-op.actual :name 'drink.actual :pars '(?thirst ?drink ?place)
    :startconds '((is_at ?drink ?place) (is_potable ?drink))
    :stopconds '((is_thirsty_to_degree AG 0))
    :deletes '((is_thirsty_to_degree AG ?any))
    :adds '((is_thirsty_to_degree AG 0))))

(setq sleep
  (make-op :name 'sleep :pars '(?fatigue ?hunger)
    :preconds '((is_at AG home) (is_tired_to_degree AG ?fatigue) (is_hungry_to_degree AG ?hunger)
                (>= ?fatigue 2.5) (> ?fatigue ?hunger) (not (there_is_a_fire)))
    :effects '((not (is_tired_to_degree AG ?fatigue)) (is_tired_to_degree AG 0)
               (not (is_hungry_to_degree AG ?hunger))
               (is_hungry_to_degree AG (+ ?hunger (/ ?fatigue 2))))
    :time-required '(* 4 ?fatigue)
    :value '?fatigue))

(setq sleep.actual
  (make-op.actual :name 'sleep.actual :pars '(?fatigue ?hunger)
    :startconds '((is_at AG home))
    :stopconds '((is_tired_to_degree AG 0) (there_is_a_fire))
    :deletes '((is_tired_to_degree AG ?any) (is_hungry_to_degree AG ?any))
    :adds '((is_tired_to_degree AG (- ?fatigue (/ (elapsed_time?) 2)))
            (is_hungry_to_degree AG (+ ?hunger (/ (elapsed_time?) 4))))))

;;; As in the manual, nothing makes AG bored. Add (is_bored AG) to its facts to hear it play.

(setq play
  (make-op :name 'play :pars '(?instrument ?place) ; conatus-ignore never-fires
    ;; conatus-ignore impossible-condition
    :preconds '((is_bored AG) (is_at AG ?place) (is_at ?instrument ?place) (is_playable ?instrument))
    :effects '((not (is_bored AG)))
    :time-required 1
    :value 3))

(setq play.actual
  (make-op.actual :name 'play.actual :pars '(?instrument ?place)
    :startconds '((is_at ?instrument ?place))
    :stopconds '((not (is_bored AG)))
    :deletes '((is_bored AG))))

;;; AG asks what it does not know, of someone who it believes does know.

(setq ask+whether
  (make-op :name 'ask+whether :pars '(?someone ?question ?place)
    :preconds '((is_at AG ?place) (is_at ?someone ?place) (can_talk ?someone)
                (knows ?someone (whether ?question)) (not (knows AG (whether ?question))))
    :effects '((knows AG (whether ?question)))
    :time-required 1
    :value 5))

(setq ask+whether.actual
  (make-op.actual :name 'ask+whether.actual :pars '(?someone ?question ?place)
    :startconds '((is_at ?someone ?place))
    :stopconds '((knows AG (whether ?question)))
    :adds '((knows AG (whether ?question)))))

;;; Answering the user is an action like any other. The default state value makes it worth 50.

(defun beliefs () (state-node-wff-htable *curr-state-node*))
(defun say_yes_or_no? (question) (check-yn-fact-in-kb t question (beliefs)))
(defun say_which? (question) (check-whq-answer-in-kb t question (beliefs)))

(setq answer_user_ynq
  (make-op :name 'answer_user_ynq :pars '(?question)
    :preconds '((wants USER (that (tells AG USER (whether ?question)))))
    :effects '((not (wants USER (that (tells AG USER (whether ?question))))))
    :time-required 1
    :value 10))

(setq answer_user_ynq.actual
  (make-op.actual :name 'answer_user_ynq.actual :pars '(?question)
    :stopconds '((> (elapsed_time?) 1))
    :deletes '((wants USER (that (tells AG USER (whether ?question)))))
    :adds '((has_said AG (that (say_yes_or_no? ?question))))))

(setq answer_user_whq
  (make-op :name 'answer_user_whq :pars '(?question)
    :preconds '((wants USER (that (tells AG USER (answer_to_whq ?question)))))
    :effects '((not (wants USER (that (tells AG USER (answer_to_whq ?question))))))
    :time-required 1
    :value 10))

(setq answer_user_whq.actual
  (make-op.actual :name 'answer_user_whq.actual :pars '(?question)
    :stopconds '((> (elapsed_time?) 1))
    :deletes '((wants USER (that (tells AG USER (answer_to_whq ?question)))))
    :adds '((has_said AG (that (say_which? ?question))))))

;;; The weather. An actual operator that has no model happens of itself.

(setq fire.actual
  (make-op.actual :name 'fire.actual :pars '()
    :startconds '((not (there_is_rain)) (< (random 1.0) 0.05))
    :deletes '((navigable ?road))
    :adds '((there_is_a_fire))
    :starredStopConds '((there_is_rain) (< (random 1.0) 0.5))
    :starredDeletes '((there_is_a_fire))
    :starredAdds '((navigable path1) (navigable path2))))

(setq rain.actual
  (make-op.actual :name 'rain.actual :pars '()
    :startconds '((< (random 1.0) 0.33))
    :adds '((there_is_rain))
    :starredStopConds '((< (random 1.0) 0.25))
    :starredDeletes '((there_is_rain))))

;;; Three steps of lookahead, going on from the best five actions and then from the best four.

(setq *operators* '(walk eat drink sleep play ask+whether answer_user_ynq answer_user_whq))
(setq *search-beam* (list (cons 5 *operators*) (cons 4 *operators*) (cons 3 *operators*)))

;;; How things look in the studio and with --watch.

(defparameter *looks*
  '((robot :icon "🤖") (sage :icon "🧙") (pizza :icon "🍕") (piano :icon "🎹") (juice :icon "🧃")))

;;; How the facts and actions read in English.

(defparameter *readings*
  '(((there_is_rain) "it is raining")
    ((walk ?from ?to ?_road ?_fatigue) "to walk from ?from to ?to")
    ((eat ?_hunger ?food ?_place) "to eat ?food")
    ((drink ?_thirst ?drink ?_place) "to drink ?drink")
    ((sleep ?_fatigue ?_hunger) "to sleep")
    ((play ?instrument ?_place) "to play ?instrument")
    ((ask+whether ?someone ?question ?_place) "to ask ?someone whether ?question")
    ((answer_user_ynq ?question) "to tell you whether ?question")
    ((answer_user_whq ?_question) "to answer your question")))
