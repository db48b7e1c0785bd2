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
(defparameter *until* '(solved?))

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

;; A column for each city, with its airport above its office. Each vehicle and parcel has its own spot in a place.
(loop for city in *cities* for x from 3 by 6
      do (loop for place in (list (airport city) (office city)) for y in '(2.4 8)
               do (put place 'x x) (put place 'y y))
         (put (truck city) 'icon "🚚") (put (truck city) 'spot 0))
(put 'plane 'icon "✈️") (put 'plane 'spot -1.8)
(loop for (parcel) in *parcels* for number from 1 for color in '("chocolate" "teal")
      do (put parcel 'number number) (put parcel 'color color))

(defparameter *picture*
  (let ((parcel '(:name ?parcel :icon (get ?parcel 'number) :color (get ?parcel 'color) :width 1.1)))
    `(:kind canvas :width 18 :height 12
      :lines ((:points ((3 2.4) (15 2.4)) :color steelblue)
              ,@(loop for x in '(3 9 15) collect `(:points ((,x 2.4) (,x 8)))))
      :marks ((:when ((serves ?vehicle ?place)) :color "#c9d3e6" :x (get ?place 'x) :y (get ?place 'y)
               :width 5.4 :height 4.2)
              ,@(loop for city in *cities* for x from 3 by 6
                      append `((:label "airport" :shape none :color "#445" :x ,x :y 3.9)
                               (:label "office" :shape none :color "#445" :x ,x :y 9.5)
                               (:label ,(string-capitalize city) :shape none :x ,x :y 11)))
              ,@(loop for (parcel nil goal) in *parcels*
                      collect `(:name ,(format nil "goal of ~a" parcel) :icon "⚑" :shape none :width 1.5
                                :color ,(get parcel 'color) :x ,(+ (get goal 'x) 1.9) :y ,(- (get goal 'y) 1.2)))
              (:when ((stands_at ?vehicle ?place)) :name ?vehicle :icon (get ?vehicle 'icon) :shape none :width 1.9
               :x (+ (get ?place 'x) (get ?vehicle 'spot)) :y (get ?place 'y))
              ;; A parcel that is in a vehicle rides on top of it.
              (:when ((lies_in ?parcel ?vehicle) (stands_at ?vehicle ?place)) ,@parcel
               :x (+ (get ?place 'x) (get ?vehicle 'spot) (get ?parcel 'number) -1.3) :y (- (get ?place 'y) 1.3))
              (:when ((lies_in ?parcel ?place) (serves ?vehicle ?place)) ,@parcel
               :x (+ (get ?place 'x) 1.9) :y (+ (get ?place 'y) (* 1.2 (get ?parcel 'number)) -1)))
      :legend (,@(loop for (parcel) in *parcels*
                       collect `(:name ,parcel :icon ,(get parcel 'number) :color ,(get parcel 'color)))
               (:name "goal" :icon "⚑" :shape none :color "chocolate")))))

;; How the actions and places read in English.
(defparameter *readings*
  (append '(((load_up ?parcel ?vehicle ?place) "to load ?parcel into ?vehicle at ?place")
            ((unload ?parcel ?vehicle ?place) "to unload ?parcel from ?vehicle at ?place")
            ((travel ?vehicle ?from ?to) "to send ?vehicle from ?from to ?to"))
          (loop for city in *cities*
                append (loop for noun in '(airport office truck)
                             collect (list (list (named city "_" noun))
                                           (string-downcase (format nil "the ~a ~a" city noun)))))))
