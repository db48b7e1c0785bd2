;;; The cooking world. An agent lives for some steps, and is scored by one table whatever it is after.
(load "common")

;; OPPORTUNISTIC wants what the table rewards. GOAL-DIRECTED wants only to eat its own pasta, and stops
;; when it has. NON-SELF-AWARE knows nothing of its own needs, skills or money.
(defvar *agent* 'opportunistic)
(defvar *steps* 40)
(assert (member *agent* '(opportunistic goal-directed non-self-aware)))

(def-roadmap '(home school gym plaza company)
  '((path1 home 2 school 1 gym) (path2 home 2 plaza 4 school) (path3 home 2 company 3 school)))

;; What AG has a measure of: the variable for it, its predicate, and how much it has at first.
(defvar *measures*
  '((?hunger is_hungry_to_degree 4) (?thirst is_thirsty_to_degree 2) (?fatigue is_tired_to_degree 0)
    (?money has_money 0) (?cooking can_cook_to_degree 0) (?swimming can_swim_to_degree 0)))
(defun measure (variable amount) (list (second (assoc variable *measures*)) 'AG amount))
(defun amount (variable)
  (third (first (check-whq-answer-in-kb nil (measure variable '?x) *world-facts*))))

(def-object 'expert '(is_animate can_talk))
(def-object 'robot '())
(def-object 'paper '())
(def-object 'instrument '())
(place-object 'AG 'robot 'home 0 nil
  (append (loop for (variable nil start) in *measures* collect (measure variable start))
          '((is_bored AG) (is_at guru school) (can_talk guru) (is_at note company) (is_readable note)
            (is_sold_at ingredients plaza) (is_sold_at juice plaza) (is_sold_at pizza plaza) (is_edible pasta)
            (knows guru (whether (is_potable juice))) (knows guru (whether (is_edible pizza)))))
  nil)
(place-object 'guru 'expert 'school 0 nil '((is_potable juice) (is_edible pizza)) nil)
(place-object 'note 'paper 'company 0 nil nil nil)
(place-object 'piano 'instrument 'home 0 nil '((is_playable piano)) nil)
(setq *occluded-preds* '(knows is_edible is_potable) *right-comoving-preds* '())

;;; The table: a reward for each action that succeeds, and at every step the worth of AG's measures.
(defvar *rewards*
  '((walk 0) (eat (* 4 ?hunger)) (drink (* 4 ?thirst)) (sleep (* 2 ?fatigue)) (work_and_earn_money 8)
    (buy 1) (cook 12) (swim 6) (read_note 8) (play 6) (ask+whether 8) (take_cooking_lesson 8)
    (take_swimming_lesson 8) (answer_user_ynq 10) (answer_user_whq 10)))
(defvar *worths* '((?hunger -0.5) (?thirst -0.5) (?fatigue -0.5) (?cooking 0.25) (?swimming 0.25)))

;;; What the goal-directed agent wants in its place. Any other action costs it 5.
(defun for_pasta? (thing) (member thing '(ingredients pasta)))
(defvar *pasta-rewards*
  '((eat (if (for_pasta? ?food) 50 -5)) (buy (if (for_pasta? ?thing) 20 -5)) (cook 30)
    (take_cooking_lesson 10) (work_and_earn_money 10) (walk -1)))
(defvar *pasta-worths* '((?hunger -0.5) (?cooking 0.25) (?money 0.25)))

(defun for-agent (opportunistic goal-directed non-self-aware)
  (case *agent* (opportunistic opportunistic) (goal-directed goal-directed) (t non-self-aware)))

(loop for (variable worth) in (for-agent *worths* *pasta-worths* '())
      do (put (first (measure variable 0)) 'worth worth))

(defun state-value (additions deletions level)
  (dolist (fact additions)
    (cond ((get (first fact) 'worth) (incf level (* (get (first fact) 'worth) (third fact))))
          ((and (eq *agent* 'goal-directed) (eq (first fact) 'has) (for_pasta? (third fact))) (incf level 2))))
  (dolist (fact deletions level)
    (when (get (first fact) 'worth) (decf level (* (get (first fact) 'worth) (third fact))))))

(defun with-amounts (form amount-of)
  (loop for (variable) in *measures* do (setq form (subst (funcall amount-of variable) variable form)))
  form)

;; OUTER and INNER are conditions on the world and on AG's measures. CHANGES are spread over the TICKS.
(defun def-activity (name pars &key outer inner (ticks 1) changes adds deletes each-tick leaves stops)
  (let* ((reward (or (second (assoc name (for-agent *rewards* *pasta-rewards* *rewards*))) -5))
         (is-aware (not (eq *agent* 'non-self-aware)))
         (known (loop for (variable) in *measures*
                      when (member variable (flatten (list inner changes reward))) collect (measure variable variable)))
         (actual (named name ".actual")))
    (flet ((changed (share) (loop for (variable by) in changes collect (measure variable `(+ ,variable (* ,by ,share)))))
           (former () (loop for (variable) in changes collect (measure variable '?any)))
           (denied (facts) (mapcar (lambda (fact) (list 'not fact)) facts)))
      (set name (make-op :name name :pars pars :time-required (if is-aware ticks 10)
                         :preconds (if is-aware (append outer known inner) outer)
                         :effects (append adds (denied deletes) (and is-aware (append (changed 1) (denied (former)))))
                         :value (if is-aware reward (with-amounts reward (lambda (variable) 1)))))
      (set actual (make-op.actual :name actual :pars pars :startconds (append outer known inner)
                                  :stopconds (cons `(> (elapsed_time?) ,ticks) stops)
                                  :deletes (append (or leaves deletes) (former))
                                  :adds (append (or each-tick adds) (changed `(min 1 (/ (elapsed_time?) ,ticks))))))
      (push name *operators*))))

(defun on_the_way? (from to road) (the_pt+units_from+towards+on_road? (elapsed_time?) from to road))

(def-activity 'walk '(?from ?to ?road)
  :outer '((is_at AG ?from) (is_on ?from ?road) (is_on ?to ?road) (point ?to) (navigable ?road))
  :ticks '(distance_from+to+on? ?from ?to ?road)
  :changes '((?fatigue (/ (distance_from+to+on? ?from ?to ?road) 2)))
  :adds '((is_at AG ?to)) :deletes '((is_at AG ?from)) :leaves '((is_at AG ?anywhere))
  :each-tick '((is_at AG (on_the_way? ?from ?to ?road)) (is_on (on_the_way? ?from ?to ?road) ?road))
  :stops '((not (navigable ?road))))
(def-activity 'take_cooking_lesson '() :outer '((is_at AG school)) :inner '((< ?cooking 20))
  :ticks 4 :changes '((?cooking 4) (?fatigue 2)))
(def-activity 'take_swimming_lesson '() :outer '((is_at AG gym)) :inner '((< ?swimming 18))
  :ticks 3 :changes '((?swimming 6) (?fatigue 3) (?hunger 1.5) (?thirst 1.5)))
(def-activity 'swim '() :outer '((is_at AG gym)) :inner '((>= ?swimming 18) (< ?fatigue 10))
  :ticks 2 :changes '((?fatigue 2) (?hunger 1) (?thirst 1)))
(def-activity 'work_and_earn_money '() :outer '((is_at AG company)) :inner '((< ?money 10))
  :ticks 5 :changes '((?money 15) (?fatigue 5) (?hunger 2.5)))
(def-activity 'buy '(?thing ?place) :outer '((is_at AG ?place) (is_sold_at ?thing ?place) (not (has AG ?thing)))
  :inner '((>= ?money 2)) :changes '((?money -2)) :adds '((has AG ?thing)))
(def-activity 'cook '() :outer '((is_at AG home) (has AG ingredients) (not (has AG pasta)))
  :inner '((>= ?cooking 20)) :changes '((?fatigue 1)) :adds '((has AG pasta)) :deletes '((has AG ingredients)))
(def-activity 'eat '(?food) :outer '((has AG ?food) (is_edible ?food)) :inner '((>= ?hunger 2))
  :changes '((?hunger (- ?hunger))) :deletes '((has AG ?food)))
(def-activity 'drink '(?drink) :outer '((has AG ?drink) (is_potable ?drink)) :inner '((> ?thirst 0))
  :changes '((?thirst (- ?thirst))) :deletes '((has AG ?drink)))
(def-activity 'sleep '() :outer '((is_at AG home) (not (there_is_a_fire))) :inner '((>= ?fatigue 5))
  :ticks '(* 2 ?fatigue) :changes '((?fatigue (- ?fatigue)) (?hunger (/ ?fatigue 2))) :stops '((there_is_a_fire)))
(def-activity 'read_note '(?note ?place) :outer '((is_at AG ?place) (is_at ?note ?place) (is_readable ?note) (not (has_read AG ?note)))
  :adds '((has_read AG ?note)))
(def-activity 'play '(?instrument ?place) :outer '((is_bored AG) (is_at AG ?place) (is_at ?instrument ?place) (is_playable ?instrument))
  :changes '((?fatigue 0.5)) :deletes '((is_bored AG)))
(def-activity 'ask+whether '(?someone ?question ?place)
  :outer '((is_at AG ?place) (is_at ?someone ?place) (can_talk ?someone)
           (knows ?someone (whether ?question)) (not (knows AG (whether ?question))))
  :adds '((knows AG (whether ?question))))

(defun say_yes_or_no? (question) (check-yn-fact-in-kb t question *curr-state-node*))
(defun say_which? (question) (check-whq-answer-in-kb t question *curr-state-node*))
(loop for (name kind answer) in '((answer_user_ynq whether say_yes_or_no?) (answer_user_whq answer_to_whq say_which?))
      do (let ((request `((wants USER (that (tells AG USER (,kind ?question)))))))
           (def-activity name '(?question) :outer request :deletes request
             :each-tick `((has_said AG (that (,answer ?question)))))))

(setq fire.actual
  (make-op.actual :name 'fire.actual :startconds '((not (there_is_rain)) (< (random 1.0) 0.05))
    :deletes '((navigable ?road)) :adds '((there_is_a_fire))
    :starredStopConds '((there_is_rain) (< (random 1.0) 0.5)) :starredDeletes '((there_is_a_fire))
    :starredAdds '((navigable path1) (navigable path2) (navigable path3))))
(setq rain.actual
  (make-op.actual :name 'rain.actual :startconds '((< (random 1.0) 0.33)) :adds '((there_is_rain))
    :starredStopConds '((< (random 1.0) 0.25)) :starredDeletes '((there_is_rain))))

(def-beam 12 12 12)

;; How things look in the studio and with --watch.
(defparameter *looks*
  '((robot :icon "🤖") (expert :icon "🧙") (paper :icon "📝") (instrument :icon "🎹")
    (company :x 0 :y 0) (home :x 0 :y 6) (school :x 6 :y 0) (plaza :x 7 :y 6) (gym :x 10 :y 2)))

;; How the facts and actions read in English.
(defparameter *readings*
  '(((there_is_rain) "it is raining")
    ((walk ?from ?to ?_road) "to walk from ?from to ?to")
    ((buy ?thing ?_place) "to buy ?thing")
    ((read_note ?note ?_place) "to read ?note")
    ((play ?instrument ?_place) "to play ?instrument")
    ((ask+whether ?someone ?question ?_place) "to ask ?someone whether ?question")
    ((answer_user_ynq ?question) "to tell you whether ?question")
    ((answer_user_whq ?_question) "to answer your question")))

(defvar *score* 0)
(defvar *pastas-eaten* 0)

(loop repeat *steps*
      until (and (eq *agent* 'goal-directed) (> *pastas-eaten* 0))
      do (let* ((before (loop for (variable) in *measures* collect (cons variable (amount variable))))
                (history *AG-history*)
                (action (go!)))
           ;; An action that fails leaves no history.
           (unless (eq history *AG-history*)
             (when (equal action '(eat pasta)) (incf *pastas-eaten*))
             (incf *score* (eval (with-amounts (second (assoc (first action) *rewards*))
                                   (lambda (variable) (cdr (assoc variable before)))))))
           (incf *score* (loop for (variable worth) in *worths* sum (* worth (amount variable))))))
(format t "~&SCORE: ~,2f~%" *score*)
