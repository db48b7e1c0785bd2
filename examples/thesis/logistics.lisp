;;; Logistics: three cities, each with a post office, an airport and a truck, and one plane.
(load "common")

;; From 0 to 4. The shortest solutions take 3, 6, 9, 10 and 13 steps.
(defvar *problem* 0)
;; SLIDES estimates the distance to the goal; FINISH rewards nothing but finishing.
(defvar *rewards* 'slides)

(defvar *cities* '(pittsburgh boston chicago))
(defun airport (city) (named city "_airport"))
(defun office (city) (named city "_office"))
(defun truck (city) (named city "_truck"))
(dolist (city *cities*) (put (airport city) 'city city) (put (office city) 'city city))

;; Where Boston's truck starts, then each package with its start and its goal.
(defvar *task*
  (nth *problem*
       '((boston_office (parcel1 pittsburgh_airport boston_airport))
         (boston_office (parcel1 pittsburgh_office boston_airport))
         (boston_airport (parcel1 pittsburgh_office boston_office))
         (boston_office (parcel1 pittsburgh_office boston_office))
         (boston_airport (parcel1 pittsburgh_office boston_office)
                         (parcel2 pittsburgh_office boston_airport)))))
(assert *task*)
(defvar *parcels* (rest *task*))

(def-roadmap '(desk) '())
(def-object 'dispatcher '())
(place-object 'AG 'dispatcher 'desk 0 nil
  (append '((stands_at plane pittsburgh_airport))
          (loop for city in *cities*
                collect `(stands_at ,(truck city) ,(if (eq city 'boston) (first *task*) (office city)))
                collect `(serves ,(truck city) ,(office city))
                collect `(serves ,(truck city) ,(airport city))
                collect `(serves plane ,(airport city)))
          (loop for (parcel start) in *parcels* collect `(lies_in ,parcel ,start)))
  nil)

(defvar *delivered* (loop for (parcel nil goal) in *parcels* collect `(lies_in ,parcel ,goal)))
(defun solved? () (every #'believes? *delivered*))

(def-action 'load_up '(?parcel ?vehicle ?place) '((lies_in ?parcel ?place) (stands_at ?vehicle ?place))
  '((lies_in ?parcel ?vehicle)) '((lies_in ?parcel ?place)) 0)
(def-action 'unload '(?parcel ?vehicle ?place) '((lies_in ?parcel ?vehicle) (stands_at ?vehicle ?place))
  '((lies_in ?parcel ?place)) '((lies_in ?parcel ?vehicle)) 0)
(def-action 'travel '(?vehicle ?from ?to) '((stands_at ?vehicle ?from) (serves ?vehicle ?to))
  '((stands_at ?vehicle ?to)) '((stands_at ?vehicle ?from)) 0)
(def-action 'do_nothing '() *delivered* '() '() 1)
(def-beam 20 20)

;; The slides' heuristic. It counts the actions that the parcels need, a shared trip only once.
(defun where (predicate thing facts) (third (second (gethash (list predicate thing nil) facts))))

;; The vehicle that takes a parcel onward from a place, and where to.
(defun next-leg (place goal)
  (let ((city (get place 'city)))
    (cond ((eq city (get goal 'city)) (list (truck city) goal))
          ((eq place (office city)) (list (truck city) (airport city)))
          (t (list 'plane (airport (get goal 'city)))))))

(defun actions-from (parcel place goal facts)
  (unless (eq place goal)
    (destructuring-bind (vehicle stop) (next-leg place goal)
      (append (unless (eq (where 'stands_at vehicle facts) place) `((go ,vehicle ,place)))
              `((load ,parcel ,vehicle) (go ,vehicle ,stop) (unload ,parcel ,vehicle))
              (actions-from parcel stop goal facts)))))

(defun actions-for (parcel goal facts)
  (let* ((holder (where 'lies_in parcel facts))
         (place (where 'stands_at holder facts)))
    (cond ((null place) (actions-from parcel holder goal facts))
          ((and (not (eq place goal)) (eq (first (next-leg place goal)) holder))
           (rest (actions-from parcel place goal facts)))
          (t (cons `(unload ,parcel ,holder) (actions-from parcel place goal facts))))))

(when (eq *rewards* 'slides)
  (defun expected-rewards (facts)
    (let ((needed (loop for (parcel nil goal) in *parcels* append (actions-for parcel goal facts))))
      (- (length (remove-duplicates needed :test #'equal))))))

;; How the actions and places read in English.
(defparameter *readings*
  (append '(((load_up ?parcel ?vehicle ?place) "to load ?parcel into ?vehicle at ?place")
            ((unload ?parcel ?vehicle ?place) "to unload ?parcel from ?vehicle at ?place")
            ((travel ?vehicle ?from ?to) "to send ?vehicle from ?from to ?to"))
          (loop for city in *cities*
                append (loop for noun in '(airport office truck)
                             collect (list (list (named city "_" noun))
                                           (string-downcase (format nil "the ~a ~a" city noun)))))))
